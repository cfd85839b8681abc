import { InputError } from '../errors';
import { treesPerRound } from '../model/ensemble';
import type { Model } from '../model/model';
import { featureOf, isLeaf, leafCount } from '../model/tree';
import { formatCount } from '../numbers';
import { type Feature, knownLevels } from '../prepare/features/features';
import { type Part, sourceOf } from '../table/part';
import type { TrainedColumn } from '../table/trained-column';
import { plural } from '../words';

/** A model with the format of each of the file's columns, in feature order. Derived features have no entry. */
export interface ScoringModel extends Model {
  columns: readonly TrainedColumn[];
}

/** Editors and database clients give up on text much longer than this. */
const MOST_CHARACTERS = 64e6;

export const totalLeaves = ({ trees }: Model): number => trees.reduce((sum, tree) => sum + leafCount(tree), 0);

export const isBoosted = ({ combination }: Model): boolean => combination.members !== null;

/** A model can be cut short only after a whole round, which in a forest is one tree. */
export const roundCount = ({ trees, combination }: Model): number => trees.length / treesPerRound(combination);
export const roundWord = (model: Model): string => (isBoosted(model) ? 'round' : 'tree');

export function modelInWords(model: Model): string {
  const rounds = plural(roundCount(model), roundWord(model));
  const kind = isBoosted(model)
    ? `boosted model of ${rounds}`
    : model.trees.length === 1
      ? 'tree'
      : `forest of ${rounds}`;
  return `${kind} with ${plural(totalLeaves(model), 'leaf', 'leaves')}`;
}

/** The indices of the features that some question asks about. A row to be scored needs no others. */
export function askedFeatures({ trees }: Model): number[] {
  const asked = new Set<number>();
  for (const tree of trees) {
    for (let node = 0; node < tree.size; node++) if (!isLeaf(tree, node)) asked.add(featureOf(tree, node));
  }
  return [...asked].sort((a, b) => a - b);
}

export const isOfText = ({ kind }: Part): boolean => kind === 'word' || kind === 'length';

/** The columns to read for these features. A category comes with every level that the model knows of it. */
export function sourcesOf({ features, columns }: ScoringModel, asked: readonly number[]) {
  const names = new Set(asked.map((index) => sourceOf(features[index])));
  return features.flatMap((own, index) => {
    if (own.part || !names.has(own.name)) return [];
    const feature: Feature = own.type === 'category' ? { ...own, levels: knownLevels(features, own) } : own;
    return [{ feature, column: columns[index], index }];
  });
}

export function tooLarge(model: Model, format: string, limit: string, way?: string): InputError {
  const smaller = model.trees.length === 1 ? 'limit the depth' : 'grow fewer or shallower trees';
  return new InputError(
    `This ${modelInWords(model)} is too large for ${format}, where the limit is ${limit}; ` +
      `${way ?? smaller}, or save the model and predict with that.`,
  );
}

export function requireLeaves(model: Model, format: string, most: number): void {
  if (totalLeaves(model) > most) throw tooLarge(model, format, `${formatCount(most)} leaves`);
}

/** Returns a function that passes text through, and throws once the total is too long, as with very long labels. */
export function lengthGuard(model: Model, format: string): (text: string) => string {
  let length = 0;
  return (text) => {
    length += text.length;
    if (length > MOST_CHARACTERS) throw tooLarge(model, format, `${MOST_CHARACTERS / 1e6} MB of text`);
    return text;
  };
}

/** The exposure as a numeric feature, so that exports read it like one. No tree splits on it. */
export function exposureInput({
  target: { exposure: column },
}: Model): { feature: Feature; column: TrainedColumn } | null {
  if (!column) return null;
  const isClock = column.format?.clock;
  return {
    column,
    feature: { name: column.name, type: 'number', isClock, hasMissing: false, fill: null, center: 0, scale: 1 },
  };
}
