import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noImportCircles } from './scripts/import-circles.js';

const vscode = { regex: '^vscode$', message: 'Only src/extension talks to VS Code.' };
const node = { regex: '^node:', message: 'This layer does not depend on Node.' };
const layers = (...names) => ({
  regex: `^\\.\\.?/(.*/)?(${names.join('|')})/`,
  message: 'Imports point one way: core <- runtime <- jobs <- extension, cli, library and webview.',
});
const typesOnly = (regex, message) => ({ regex, message, allowTypeImports: true });
// The three files of tuning only describe a search and word its results.
const engine = typesOnly(
  '/core/(learn|model|train)/(?!tune/(choice|grid|settings)$)',
  'Front ends compute nothing: ask a job.',
);

const kindComparison = {
  selector: 'BinaryExpression > Literal[value=/^(tree|forest|boosted)$/]',
  message: 'Ask KINDS, or use a table by kind, so that a new kind of model cannot be overlooked.',
};

const forbid = (files, ...patterns) => ({
  files: [files],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  globalIgnores(['dist', 'test-results', '.vscode-test']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['{src,webview}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { coppice: { rules: { 'no-import-circles': noImportCircles } } },
    rules: {
      'coppice/no-import-circles': 'error',
      // Every job is async by contract, whether or not it waits for anything.
      '@typescript-eslint/require-await': 'off',
      'no-restricted-syntax': ['error', kindComparison],
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] } },

  forbid('src/core/**', vscode, node, layers('runtime', 'jobs', 'extension', 'cli', 'webview')),
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', 'process', 'window', 'document'] } },
  forbid('src/runtime/**', vscode, layers('jobs', 'extension', 'cli', 'webview')),
  forbid('src/jobs/**', vscode, layers('extension', 'cli', 'library', 'webview')),
  forbid('src/cli/**', vscode, engine, layers('extension', 'webview')),
  forbid('src/library/**', vscode, engine, layers('extension', 'cli', 'webview')),
  forbid(
    'src/extension/**',
    engine,
    layers('cli', 'webview'),
    typesOnly('/jobs/(?!remote/client$)', "The extension host's thread reaches jobs through the client only."),
    typesOnly('/runtime/(?!files/write-whole$)', "Sessions run off the extension host's thread."),
  ),
  forbid(
    'webview/**',
    vscode,
    node,
    engine,
    layers('cli'),
    typesOnly('/src/(runtime|jobs|extension)/', 'The panel reaches the host by messages only.'),
  ),
);
