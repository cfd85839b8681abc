// Usage: npm run build -- [--watch] [extension] [worker] [cli] [report] [webview]
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';

const root = join(import.meta.dirname, '..');
const common = { absWorkingDir: root, bundle: true, sourcemap: 'linked', logLevel: 'warning' };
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
  ['worker', { ...node, entryPoints: ['src/jobs/worker.ts'], outfile: 'dist/worker.cjs' }],
  ['cli', { ...node, entryPoints: ['src/cli/main.ts'], outfile: 'dist/cli.js', banner: { js: '#!/usr/bin/env node' } }],
  [
    'report',
    // Vega's build for Node awaits the native canvas package; the browser's does without.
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
      entryPoints: ['webview/main.tsx'],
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

async function build(name) {
  const options = bundles.get(name);
  if (values.watch) return (await esbuild.context({ ...options, logLevel: 'info' })).watch();
  // Chunks are named by their content, so old ones would pile up and be packaged.
  if (options.outdir) rmSync(join(root, options.outdir), { recursive: true, force: true });
  await esbuild.build(options);
}

const outcomes = await Promise.allSettled((positionals.length > 0 ? positionals : [...bundles.keys()]).map(build));
if (outcomes.some(({ status }) => status === 'rejected')) process.exitCode = 1;
