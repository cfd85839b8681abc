// Usage: npm run build -- [--watch] [extension] [worker] [cli] [library] [report] [parsers] [webview]
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { licences } from './licences.js';

const root = join(import.meta.dirname, '..');
const common = { absWorkingDir: root, bundle: true, sourcemap: 'linked', metafile: true, logLevel: 'warning' };
// Names are kept so that stack traces in the output channel and profiles can be read.
// minifySyntax inlines numeric constants across modules, which the engine's inner loops rely on.
const node = {
  ...common,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minifyWhitespace: true,
  minifySyntax: true,
};

/** zod keeps its configuration on `globalThis`, where the library would share it with its user's own copy. */
const privateZod = {
  name: 'private-zod',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]core[\\/](core|registries)\.js$/ }, ({ path }) => ({
      contents: `const globalThis = {};${readFileSync(path, 'utf8')}`,
    })),
};

const bundles = new Map([
  [
    'extension',
    {
      ...node,
      entryPoints: ['src/extension/main.ts'],
      outfile: 'dist/extension.cjs',
      external: ['vscode'],
      loader: { '.html': 'text' },
    },
  ],
  ['worker', { ...node, entryPoints: ['src/jobs/remote/worker.ts'], outfile: 'dist/worker.cjs' }],
  ['cli', { ...node, entryPoints: ['src/cli/main.ts'], outfile: 'dist/cli.js', banner: { js: '#!/usr/bin/env node' } }],
  ['parsers', { ...node, minify: true, entryPoints: ['src/runtime/files/parsers.ts'], outfile: 'dist/parsers.cjs' }],
  ['library', { ...node, entryPoints: ['src/index.ts'], outfile: 'dist/library.cjs', plugins: [privateZod] }],
  [
    'report',
    // Vega's Node build tries to load the native canvas package, and its browser build does not.
    {
      ...node,
      platform: 'browser',
      minify: true,
      entryPoints: ['webview/report/html.tsx'],
      outfile: 'dist/report.cjs',
    },
  ],
  [
    'webview',
    {
      ...common,
      entryPoints: ['webview/main.tsx', 'webview/comparison.tsx'],
      outdir: 'dist/webview',
      format: 'esm',
      target: 'es2023',
      splitting: true,
      minify: true,
      loader: { '.ttf': 'file' },
    },
  ],
]);

const { values, positionals } = parseArgs({ options: { watch: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((name) => !bundles.has(name));
if (unknown) {
  console.error(`There is no bundle "${unknown}"; choose from ${[...bundles.keys()].join(', ')}.`);
  process.exit(2);
}

mkdirSync(join(root, 'dist'), { recursive: true });
// Makes dist/cli.js CommonJS, which starts faster than a module.
writeFileSync(join(root, 'dist/package.json'), '{ "type": "commonjs" }\n');

/** The manifest contributes this file, so that experiments are completed and checked offline. */
async function writeSchema() {
  const { tsImport } = await import('tsx/esm/api');
  const { experimentJsonSchema } = await tsImport('../src/core/experiment-file.ts', import.meta.url);
  writeFileSync(join(root, 'dist/experiment.schema.json'), JSON.stringify(experimentJsonSchema()));
}

const names = positionals.length > 0 ? positionals : [...bundles.keys()];
const unfinished = new Set(names);

/** The watch task in .vscode/tasks.json waits for these lines, so that F5 starts only when every bundle is written. */
const announce = (name) => ({
  name: 'announce',
  setup({ onStart, onEnd }) {
    onStart(() => {
      if (unfinished.size === 0) console.log('Building…');
      unfinished.add(name);
    });
    onEnd(() => {
      unfinished.delete(name);
      if (unfinished.size === 0) console.log('Watching for changes.');
    });
  },
});

async function build(name) {
  const { plugins = [], ...options } = bundles.get(name);
  if (values.watch) return (await esbuild.context({ ...options, plugins: [...plugins, announce(name)] })).watch();
  // Chunks are named by their content, so old ones would pile up and be packaged.
  if (options.outdir) rmSync(join(root, options.outdir), { recursive: true, force: true });
  await esbuild.build({ ...options, plugins: [...plugins, licences(join(root, 'dist/licences', `${name}.txt`))] });
}

if (values.watch) console.log('Building…');
if (names.includes('extension')) await writeSchema();
if (names.includes('library') && !values.watch) (await import('./declarations.js')).writeDeclarations();
const outcomes = await Promise.allSettled(names.map(build));
if (outcomes.some(({ status }) => status === 'rejected')) process.exitCode = 1;
