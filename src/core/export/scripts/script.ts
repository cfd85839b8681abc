import { NEVER_LEVELS } from '../../cells/missing';
import type { Experiment } from '../../experiment';
import { hasSetting, KINDS } from '../../kinds';
import type { Model } from '../../model/model';
import { formatCount } from '../../numbers';
import type { Feature } from '../../prepare/features/features';
import type { Part } from '../../table/part';
import { pythonString } from '../python/python-text';
import { isBoosted } from '../scoring-model';
import type { RecipeCell, Recipe, RecipeColumn } from './recipe';

// What the scripts for scikit-learn, tidymodels and Spark have in common.

/** What a script is generated from. A run and a saved model can both supply it. */
export interface Subject {
  model: Model;
  experiment: Experiment;
  dataName: string;
  recipe: Recipe;
}

const WIDTH = 100;

/** R has the same escapes as Python. All user text must enter a script through this, even in comments. */
export const literal = pythonString;

export const MISSING_SPELLINGS = [...NEVER_LEVELS, '#N/A'];

/** Matches currency signs, percent signs, spaces and a trailing unit. It means the same in Python, R and Java. */
export const DRESSING = String.raw`[\s$€£¥%'’]|[A-Za-z°]+$`;

export const when = <Item>(condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);

/** The scripts hold dates as seconds since 1970. */
export const cellLiteral = (cell: RecipeCell, { kind }: RecipeColumn): string =>
  typeof cell === 'string' ? literal(cell) : String(kind === 'date' ? cell / 1000 : cell);

export const columnNamed = ({ columns }: Recipe, name: string): RecipeColumn =>
  columns.filter((column) => column.name === name)[0];

export const featureNames = (features: Feature[], isWanted: (feature: Feature) => boolean = () => true): string[] =>
  features.filter(isWanted).map(({ name }) => name);

export const partsOfKind = <Kind extends Part['kind']>({ features }: Model, kind: Kind) =>
  features.map(({ part }) => part).filter((part): part is Part & { kind: Kind } => part?.kind === kind);

/** Each text column with the words that the model could ask about. */
export function wordsByColumn(model: Model): [string, string[]][] {
  const parts = partsOfKind(model, 'word');
  return [...new Set(parts.map(({ column }) => column))].map((name) => [
    name,
    parts.filter(({ column }) => column === name).map(({ word }) => word),
  ]);
}

export const isPooled = (feature: Feature): boolean => feature.type === 'category' && feature.pooled > 0;

/** Wraps words into lines, with one prefix for the first line and another for later ones. */
function filled(words: string[], first: string, later: string): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < WIDTH) lines[last] += ` ${word}`;
    else lines.push((last < 0 ? first : later) + word);
  }
  return lines;
}

/** Items between brackets, on one line if they fit. R allows no comma after the last. */
export function listed(open: string, items: string[], close: string): string {
  const line = `${open}${items.join(', ')}${close}`;
  if (line.length <= WIDTH) return line;
  const indent = ' '.repeat(open.length - open.trimStart().length);
  const words = items.map((item, index) => (index < items.length - 1 ? `${item},` : item));
  return [open, ...filled(words, `${indent}    `, `${indent}    `), indent + close].join('\n');
}

export const meansDifference = (model: Model): string[] =>
  when(
    partsOfKind(model, 'mean').length > 0,
    "The target's means for the levels of a large category are smoothed in another way, over other folds.",
  );

/** The opening comment: what the script is, and where its results may differ. */
export function preamble({ model, experiment, dataName, recipe }: Subject, tool: string, differences: string[]) {
  const { train, test, sampledFrom } = recipe.rows;
  const kind = KINDS[model.settings.kind].name;
  const members = model.combination.members ?? 1;
  const notes = [
    ...when(
      members > 1,
      `One model is boosted on all training rows, where Coppice averages ${members} that each left some out.`,
    ),
    ...when(
      isBoosted(model) && model.settings.splitter === 'random',
      'Every threshold is tried, where Coppice drew them at random.',
    ),
    ...when(
      sampledFrom !== undefined && model.target.task === 'classification',
      'Rows with a value of the target that the sample lacks are left out.',
    ),
    ...differences,
    ...when(
      model.settings.criterion === 'misclassification',
      `${tool} has no misclassification criterion; Gini is used.`,
    ),
    ...when(
      hasSetting(model.settings.kind, 'edits') && experiment.edits.length > 0,
      'The splits that were forced or pruned by hand are not repeated.',
    ),
    ...when(
      recipe.weight !== undefined,
      `${tool} counts rows, where Coppice counts their weight, in the minimum sizes of nodes.`,
    ),
    ...when(recipe.split.by === 'group', 'Other groups are drawn for testing.'),
    ...when(test === 0, 'Other folds are drawn for cross-validation.'),
    'Coppice reads more spellings of numbers, dates and missing values.',
  ];
  return [
    `# Repeats a Coppice experiment in ${tool}: a ${kind} for ${literal(model.target.name)}.`,
    `# Run it in the folder of ${literal(dataName)}.`,
    `# Coppice trained on ${formatCount(train)} rows and tested on ${formatCount(test)}.`,
    ...when(
      sampledFrom !== undefined,
      `# Those were a random sample of the file's ${formatCount(sampledFrom ?? 0)} rows. This script uses all the rows,`,
      '# so it trains another model and gets other scores.',
    ),
    '# Settings that Coppice chose by itself are written out as it chose them.',
    '#',
    '# Where results may differ:',
    ...notes.flatMap((note) => filled(note.split(' '), '# - ', '#   ')),
    ...recipe.readingNotes.map((note) => `# - Coppice's reader noted: ${literal(note)}`),
  ];
}

export const scriptOf = (sections: string[][], gap = '\n\n'): string =>
  `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join(gap)}\n`;

/** The import lines for the names that `body` uses. Each module comes with its names, separated by spaces. */
export const pythonImports = (modules: string[][], body: string): string[] =>
  modules.flatMap(([module, names]) => {
    const used = names.split(' ').filter((name) => new RegExp(`\\b${name}[(.]`).test(body));
    return when(used.length > 0, `from ${module} import ${used.join(', ')}`);
  });
