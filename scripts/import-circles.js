import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ts from 'typescript';

const root = join(import.meta.dirname, '..');
const FOLDERS = ['src', 'webview'];

const resolved = (file, specifier) =>
  ['.ts', '.tsx', '/index.ts'].map((ending) => join(root, dirname(file), specifier + ending)).find(existsSync);

/** An import as a graph edge between two siblings: the files or folders at which the two paths diverge. */
function stepOf(file, specifier) {
  const target = specifier.startsWith('.') && resolved(file, specifier);
  if (!target) return null;
  const [from, to] = [file, relative(root, target)].map((path) => path.split(sep));
  const depth = from.findIndex((part, index) => part !== to[index]);
  return [from, to].map((parts) => parts.slice(0, depth + 1).join('/'));
}

function readGraph() {
  const graph = new Map();
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  for (const file of files.filter((name) => /\.tsx?$/.test(name))) {
    for (const { fileName } of ts.preProcessFile(readFileSync(join(root, file), 'utf8')).importedFiles) {
      const [from, to] = stepOf(file, fileName) ?? [];
      if (from) graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

/** The shortest chain of imports from one file or folder to another, if there is any. */
function chain(graph, from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [last, steps] of chains) {
    if (last === to) return steps;
    for (const next of graph.get(last) ?? []) if (!chains.has(next)) chains.set(next, [...steps, next]);
  }
  return null;
}

let graph;

/** An ESLint rule against import circles, between folders as well as between files. Types count too. */
export const noImportCircles = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    graph ??= readGraph();
    const check = ({ source }) => {
      const step = source && stepOf(relative(root, context.filename), source.value);
      const back = step && chain(graph, step[1], step[0]);
      if (back)
        context.report({ node: source, message: `Imports go in a circle: ${[step[0], ...back].join(' -> ')}.` });
    };
    return { ImportDeclaration: check, ExportNamedDeclaration: check, ExportAllDeclaration: check };
  },
};
