import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { experimentSchema } from '../../src/core/experiment';

const root = join(import.meta.dirname, '../..');
const manual = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join(root, 'docs', name));
const readme = join(root, 'README.md');

const prose = (page) => readFileSync(page, 'utf8').replace(/```[^]*?```/g, '');

const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].map(([text, path, anchor]) => ({
    text,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

describe('the manual', () => {
  it('links only to files and headings that exist', () => {
    const broken = [readme, join(root, 'CONTRIBUTING.md'), ...manual].flatMap((page) =>
      linksOf(page)
        .filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)))
        .map(({ text }) => `${page}: ${text}`),
    );
    assert.deepEqual(broken, []);
  });

  it('has every page listed in the README or the contents', () => {
    const listed = [readme, join(root, 'docs/README.md')].flatMap(linksOf).map(({ file }) => file);
    assert.deepEqual(
      manual.filter((page) => !listed.includes(page)),
      [],
    );
  });

  it('is whole when packaged, where the preview loads pictures only from under the page', () => {
    const strays = manual.flatMap((page) =>
      linksOf(page)
        .filter(({ file }) => !file.startsWith(file.endsWith('.md') ? join(root, 'docs') : dirname(page)))
        .map(({ text }) => `${page}: ${text}`),
    );
    assert.deepEqual(strays, []);
  });

  it('names every setting', () => {
    const page = prose(join(root, 'docs/settings.md'));
    const settings = [
      experimentSchema.omit({ tuning: true, thresholdChoice: true, topColumns: true }).shape,
      manifest.contributes.configuration.properties,
    ];
    assert.deepEqual(
      settings.flatMap(Object.keys).filter((key) => !page.includes(`\`${key}\``)),
      [],
    );
  });
});
