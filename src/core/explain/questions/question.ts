import { WEEKDAYS } from '../../prepare/features/parts/date-parts';
import type { MeanPart, Part } from '../../table/part';
import { exampleLevels, featureInWords, formatLevelMean, meanClause, meanSubject, wordClause } from './parts';
import { formatDate } from '../../cells/dates';
import { NULL_SPELLINGS } from '../../cells/missing';
import {
  childFor,
  featureOf,
  leftChild,
  levelGoesRight,
  missingGoesRight,
  thresholdOf,
  type Tree,
} from '../../model/tree';
import { formatCount, formatExact, formatFigure, formatNumber } from '../../numbers';
import {
  type CategoryFeature,
  type Feature,
  featureNotation,
  nullLevelOf,
  type OrderedFeature,
  timeInWords,
} from '../../prepare/features/features';
import { findLevel } from '../../table/levels';
import { type Column, isOrdered } from '../../table/table';
import { listOf, plural } from '../../words';
import { type Gap, gapAround, printedThreshold } from './threshold';

/** One side of a split. */
export interface Answer {
  /** Short, without the column: "≤ 16.55". */
  label: string;
  /** A clause that stands alone: "bill_depth_mm is at most 16.55". */
  words: string;
}

export interface Question {
  /** The name of the feature: a column, or a part of one. */
  column: string;
  /** The title of the node's card, if it differs from `column`. */
  title?: string;
  /** Left, then right. */
  answers: [Answer, Answer];
  /** Notes on preprocessing that affects the split, such as imputation or scaling. */
  notes: string[];
}

/** The features of a model, and the column of the table behind each. */
export interface Inputs {
  features: Feature[];
  columns: Column[];
}

/** A question on the way to a node, and the child that was taken. */
export interface Step {
  node: number;
  child: number;
}

type Sides = Pick<Question, 'answers' | 'notes'>;

/** The start of a label that counts a side's levels instead of listing them. */
export const OTHER_LEVELS = 'the other';

const LABEL_LENGTH = 22;
const LEVELS_IN_WORDS = 8;
/** A side with at most this many levels lists them, even if it is the larger side. */
const FEW_LEVELS = 3;
const FIRST_OF_MARCH = 60;

const answer = (feature: Feature, label: string, words = label): Answer => ({
  label,
  words: `${featureInWords(feature)} is ${words}`,
});

/** The split of `node` in the file's own words and units. Values that `trail` has sent elsewhere go unmentioned. */
export function describeQuestion(inputs: Inputs, tree: Tree, node: number, trail: readonly Step[]): Question {
  const index = featureOf(tree, node);
  return describeSplit(inputs.features[index], inputs.columns[index], tree, node, arrivalTest(tree, index, trail));
}

/** Whether a prepared value of one feature gets past the questions of `trail`. */
export function arrivalTest(tree: Tree, feature: number, trail: readonly Step[]): (value: number) => boolean {
  const earlier = trail.filter((step) => featureOf(tree, step.node) === feature);
  return (value) => earlier.every((step) => childFor(tree, step.node, value) === step.child);
}

/** The indices of a category's levels, with that of the pooled ones if there are any. */
export const levelsOf = (feature: CategoryFeature): number[] =>
  inOwnOrder(feature, [...Array(feature.levels.length + Math.sign(feature.pooled)).keys()]);

/** Indices of levels, ascending, but weekdays from Monday. */
export function inOwnOrder({ levels, part }: CategoryFeature, indices: number[]): number[] {
  const place = (level: number) => (part?.kind === 'weekday' ? WEEKDAYS.indexOf(levels[level]) : level);
  return indices.sort((a, b) => place(a) - place(b));
}

export function describeSplit(
  feature: Feature,
  column: Column,
  tree: Tree,
  node: number,
  arrives: (value: number) => boolean,
): Question {
  let sides: Sides | null = null;
  if (feature.type === 'category') {
    const levels = levelsOf(feature).filter(arrives);
    const left = levels.filter((level) => !levelGoesRight(tree, node, level));
    const right = levels.filter((level) => levelGoesRight(tree, node, level));
    if (left.length > 0 && right.length > 0) sides = categorySides(feature, left, right);
  } else if (isOrdered(column) && Number.isFinite(thresholdOf(tree, node))) {
    const threshold = thresholdOf(tree, node);
    const { part } = feature;
    if (part?.kind === 'word') sides = wordSides(part);
    else if (part?.kind === 'mean') sides = meanSides(part, threshold, arrives);
    else sides = orderedSides(feature, threshold, gapAround(column, threshold));
  }

  const missingSide = Number(missingGoesRight(tree, node));
  if (!sides) {
    const [missing, present] = [answer(feature, 'missing'), answer(feature, 'not missing')];
    return { column: feature.name, answers: missingSide ? [present, missing] : [missing, present], notes: [] };
  }
  const { answers, notes } = sides;
  if (feature.hasMissing && arrives(NaN)) {
    const { label, words } = answers[missingSide];
    answers[missingSide] = { label: `${label} or missing`, words: `${words}, or is missing` };
  } else if (feature.fill !== null && column.missing > 0 && arrives(feature.fill)) {
    const taken = answers[childFor(tree, node, feature.fill) - leftChild(tree, node)];
    const verb = nullLevelOf(feature) === null ? 'is filled with' : 'counts as';
    notes.push(`A missing value ${verb} ${valueInWords(feature, feature.fill)}, and so goes to "${taken.label}".`);
  }
  if (feature.fill !== null && arrives(feature.fill)) notes.push(...joinedLabelNotes(feature, column));
  const { part } = feature;
  return {
    column: feature.name,
    ...(part?.kind === 'mean' && { title: `${part.column}, by ${part.of}` }),
    answers,
    notes,
  };
}

/** Labels such as None that the question never names, because they share the level of another such as NA. */
function joinedLabelNotes(feature: Feature, column: Column): string[] {
  const level = nullLevelOf(feature);
  if (level === null || isOrdered(column) || feature.type !== 'category') return [];
  return NULL_SPELLINGS.filter((label) => !feature.levels.includes(label) && findLevel(column.levels, label) >= 0).map(
    (label) => `${label} counts as ${level}.`,
  );
}

/** Formats a prepared value. A missing value gives an empty string. */
export function valueInWords(feature: Feature, value: number): string {
  if (Number.isNaN(value)) return '';
  if (feature.type === 'category') return levelName(feature, value);
  if (feature.part?.kind === 'mean') return formatLevelMean(feature.part, value);
  return timeInWords(feature, value) ?? formatFigure(featureNotation(feature), value, 6);
}

const wordSides = (part: Part & { kind: 'word' }): Sides => ({
  answers: [
    { label: 'no', words: wordClause(part, false) },
    { label: 'yes', words: wordClause(part, true) },
  ],
  notes: [],
});

/** A side is "higher" or "lower", not "high" or "low", if an earlier split has removed the extreme means. */
function meanSides(part: Part & MeanPart, threshold: number, arrives: (value: number) => boolean): Sides {
  const side = (isHigh: boolean): Answer => {
    const height = (isHigh ? 'high' : 'low') + (arrives(isHigh ? Number.MAX_VALUE : -Number.MAX_VALUE) ? '' : 'er');
    const examples = exampleLevels(part, (mean) => arrives(mean) && mean > threshold === isHigh, isHigh);
    return {
      label: height + (examples.length > 0 ? `, as ${examples[0]}` : ''),
      words: meanClause(part, height, examples),
    };
  };
  const answers: Question['answers'] = [side(false), side(true)];
  const notes = [
    `The question is whether ${meanSubject(part)} is above ${formatLevelMean(part, threshold)} on average in the training rows of the same ${part.column}.`,
    `A new or missing ${part.column} counts as ${formatLevelMean(part, part.prior)}.`,
  ];
  return { answers, notes };
}

export function orderedSides(feature: OrderedFeature, threshold: number, gap: Gap): Sides {
  const isSeason = feature.part?.kind === 'day-of-year';
  if (feature.type === 'date' || isSeason) {
    // Name a date from the data, since the threshold between two days is a noon that the file never mentions.
    const date = isSeason ? formatExact(featureNotation(feature), threshold) : formatDate(gap.below);
    return {
      answers: [answer(feature, `up to ${date}`, `${date} or earlier`), answer(feature, `after ${date}`)],
      notes:
        isSeason && threshold >= FIRST_OF_MARCH
          ? [`That is day ${Math.floor(threshold)}, which comes a day earlier in a leap year.`]
          : [],
    };
  }
  const { value: printed, strict } = feature.isClock
    ? { value: gap.below, strict: false }
    : printedThreshold(threshold, gap);
  const value = formatExact(featureNotation(feature), printed);
  const answers: Question['answers'] = strict
    ? [answer(feature, `< ${value}`, `below ${value}`), answer(feature, `≥ ${value}`, `at least ${value}`)]
    : [answer(feature, `≤ ${value}`, `at most ${value}`), answer(feature, `> ${value}`, `above ${value}`)];
  const steps = [...(feature.center === 0 ? [] : ['centred']), ...(feature.scale === 1 ? [] : ['scaled'])];
  const prepared = formatNumber((threshold - feature.center) / feature.scale);
  return { answers, notes: steps.length > 0 ? [`On the ${listOf(steps)} column the threshold is ${prepared}.`] : [] };
}

export const levelName = (feature: CategoryFeature, level: number): string =>
  feature.levels[level] ?? (feature.levels.includes('other') ? 'other (rare)' : 'other');

/** As many names as fit on an edge, and a count of the rest. */
function shortList(names: string[]): string {
  const first = (count: number) => names.slice(0, count).join(', ');
  if (first(LABEL_LENGTH).length <= LABEL_LENGTH || names.length === 1) return first(names.length);
  let count = 1;
  while (first(count + 1).length <= LABEL_LENGTH - ' +00'.length) count++;
  return `${first(count)} +${formatCount(names.length - count)}`;
}

export function categorySides(feature: CategoryFeature, left: number[], right: number[]): Sides {
  const names = (levels: number[]) => levels.map((level) => levelName(feature, level));
  const inWords = (levels: number[]) => listOf(names(levels), 'or', LEVELS_IN_WORDS);
  const shorter = left.length <= right.length ? left : right;
  const side = (levels: number[]) => {
    if (levels === shorter || levels.length <= FEW_LEVELS || feature.part?.kind === 'weekday') {
      return answer(feature, shortList(names(levels)), inWords(levels));
    }
    const words = shorter.length === 1 ? `not ${inWords(shorter)}` : `none of ${inWords(shorter)}`;
    return answer(feature, `${OTHER_LEVELS} ${formatCount(levels.length)}`, words);
  };
  const pool = feature.levels.length;
  const rare = plural(feature.pooled, 'rare value');
  const pooledNote = `"${levelName(feature, pool)}" stands for ${rare} and any new one.`;
  return {
    answers: [side(left), side(right)],
    notes: left.includes(pool) || right.includes(pool) ? [pooledNote] : [],
  };
}
