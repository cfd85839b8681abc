import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
/** This package ships with its dependencies bundled in, so esbuild does not list them. */
const PREBUNDLED = 'vega-embed';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function withHiddenDependencies(folder) {
  const { name, dependencies } = manifestOf(folder);
  if (name !== PREBUNDLED) return [folder];
  const { paths } = createRequire(join(folder, 'package.json')).resolve;
  const locate = (dependency) =>
    paths(dependency)
      .map((modules) => join(modules, dependency))
      .find(existsSync);
  return [folder, ...Object.keys(dependencies).map(locate)];
}

/** Each distinct licence text once, under the names of the packages that use it. */
function noticesOf(folders) {
  const packagesByText = new Map();
  for (const folder of folders) {
    const { name, version, license } = manifestOf(folder);
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
    const text = files.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n');
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  return [...packagesByText].map(([text, packages]) => ['='.repeat(80), ...packages, '', text].join('\n'));
}

/** An esbuild plugin that writes to `file` the licence of every package that the bundle draws on. Needs `metafile`. */
export const licences = (file) => ({
  name: 'licences',
  setup({ onEnd, initialOptions: { absWorkingDir } }) {
    onEnd(({ metafile }) => {
      if (!metafile) return;
      const bundled = new Set(Object.keys(metafile.inputs).flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
      const folders = new Set([...bundled].flatMap((folder) => withHiddenDependencies(resolve(absWorkingDir, folder))));
      const notices = noticesOf([...folders].sort());
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, ['This part of Coppice includes the following software.', ...notices].join('\n\n') + '\n');
    });
  },
});
