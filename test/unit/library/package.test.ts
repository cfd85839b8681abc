import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, node, projectFile, root } from './installed';

describe('the installed library', function () {
  this.timeout(200_000);
  before(() => projectFile('penguins.csv', readFileSync(join(root, 'media/sample/penguins.csv'))));

  it("type-checks and runs the manual's example, with no other package at hand", () => {
    const [, example] = /```ts\n([^]*?)```/.exec(readFileSync(join(root, 'docs/library.md'), 'utf8'));
    projectFile('example.mts', example);
    projectFile(
      'required.cts',
      `import coppice = require('coppice');
      interface Bird { mass: number; seen: Date }
      export const many = (model: coppice.Model, birds: Bird[]): coppice.Prediction[] => model.predict(birds);
      // @ts-expect-error
      void (() => coppice.train('a.csv', { target: 'y', model: 'bush' }));
      // @ts-expect-error
      void (() => coppice.train('a.csv', { target: 'y', depth: 3 }));
      // @ts-expect-error
      export const wrong = (result: coppice.Training): string => result.metrics.train.rows;`,
    );
    const tsc = join(root, 'node_modules/typescript/bin/tsc');
    const compiled = node(tsc, ...'--strict --module nodenext --target es2022 example.mts required.cts'.split(' '));
    assert.equal(compiled.status, 0, compiled.stdout);
    assert.doesNotMatch(readFileSync(join(installed(), 'node_modules/coppice/dist/library.d.cts'), 'utf8'), /: any\b/);
    const { status, stdout, stderr } = node('example.mjs');
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^Gentoo \{/m);
  });

  it('changes nothing in the process, and lets it end after a result, an abort and an error', () => {
    projectFile(
      'service.cjs',
      `const assert = require('node:assert/strict');
      const state = () => [
        Reflect.ownKeys(globalThis), JSON.stringify(globalThis.__zod_globalConfig), process.eventNames(),
        Error.stackTraceLimit, require('node:v8').cachedDataVersionTag(), process.report.getReport().workers.length,
      ];
      if (process.argv[2]) globalThis.__zod_globalConfig = { jitless: true };
      const before = state();
      const { train } = require('coppice');
      const settings = { target: 'Species', model: 'forest', trees: 20 };
      (async () => {
        await train('penguins.csv', settings, { threads: 2 });
        const stop = new AbortController();
        const onProgress = ({ label }) => /Growing/.test(label) && stop.abort();
        const endless = train('penguins.csv', { ...settings, trees: 100000 }, { signal: stop.signal, onProgress, threads: 2 });
        await assert.rejects(endless, { name: 'AbortError' });
        await assert.rejects(train('penguins.csv', settings, { signal: stop.signal }), { name: 'AbortError' });
        await assert.rejects(train('penguins.csv', { target: 'Wings' }), { name: 'InputError' });
        await assert.rejects(train('penguins.csv', settings, { onProgress: () => assert.fail('mine') }), /mine/);
        assert.deepEqual(state(), before);
        console.log('done');
      })();`,
    );
    for (const words of [[], ['with zod']]) {
      const { status, stdout, stderr } = node('service.cjs', ...words);
      assert.deepEqual([status, stdout, stderr], [0, 'done\n', '']);
    }
  });
});
