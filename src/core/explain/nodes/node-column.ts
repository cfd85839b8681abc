import type { Criterion } from '../../criteria';
import { featureOf, isLeaf, levelGoesRight, thresholdOf } from '../../model/tree';
import { formatExact, type Notated } from '../../numbers';
import type { CategoryFeature, Feature } from '../../prepare/features/features';
import { countClasses } from '../../prepare/count-classes';
import { textOfCell } from '../../table/cell-text';
import { notationOf } from '../../table/notation';
import { type Column, isOrdered } from '../../table/table';
import type { Run } from '../../train/run';
import { levelName } from '../questions/question';
import { gapAround, printedThreshold } from '../questions/threshold';
import { criterionCurve, type Cut, leastCuts, thinnedCuts } from './criterion-curve';
import { type NodeBar, nodeHistogram } from './node-histogram';
import { featureValues } from './node-rows';
import type { NodeInTree } from './runner-ups';

export interface CriterionPoint {
  /** Values up to this go left. For a category, it is a position between two of `levels`. */
  threshold: number;
  label: string;
  impurity: number;
}

/** One column within one node. */
export interface NodeColumn extends Notated {
  column: string;
  type: Feature['type'];
  /** The target's notation, for the means in `bars`. */
  targetNotation?: Notated['notation'];
  criterion: Criterion;
  /** A category's levels in the order in which they are cut; level i lies at i. */
  levels: string[];
  /** The index in `levels` of the pooled rare levels, which have no name in the file. */
  pooled: number | null;
  bars: NodeBar[];
  missing: number;
  /** Where the node cuts this column, if it does. */
  cut: Pick<CriterionPoint, 'threshold' | 'label'> | null;
  unsplit: number;
  /** How many thresholds there are, of which `curve` may show fewer. */
  thresholds: number;
  curve: CriterionPoint[];
  /** The first few thresholds that tie for the lowest impurity, and how many do. */
  minima: CriterionPoint[];
  ties: number;
}

const MOST_POINTS = 240;
const MINIMA_NAMED = 5;

/** The levels, sorted by their mean target or by their share of the node's most common class. */
function levelsByTarget(values: Float64Array, { y, weights }: NodeInTree['sample'], classCount: number): number[] {
  const counts = classCount > 0 ? countClasses(y, classCount, weights) : [];
  const common = counts.indexOf(Math.max(...counts));
  const sums = new Map<number, { rows: number; total: number }>();
  values.forEach((level, row) => {
    if (Number.isNaN(level)) return;
    const sum = sums.get(level) ?? { rows: 0, total: 0 };
    const weight = weights ? weights[row] : 1;
    sum.rows += weight;
    sum.total += weight * (classCount > 0 ? Number(y[row] === common) : y[row]);
    sums.set(level, sum);
  });
  return [...sums].sort(([a, x], [b, z]) => x.total / x.rows - z.total / z.rows || a - b).map(([level]) => level);
}

/** A column's values as positions on a number line, so that categories can be cut like numbers. */
interface Line extends Pick<NodeColumn, 'levels' | 'pooled'> {
  places: Float64Array;
  cut: number | null;
  name: (threshold: number) => Pick<CriterionPoint, 'threshold' | 'label'>;
}

/** If the node splits on this column, each side's levels stay together, so that its split is one of the cuts. */
function categoryLine(feature: CategoryFeature, values: Float64Array, order: number[], sideOf: Side | null): Line {
  const isLate = (level: number) => sideOf !== null && sideOf(level) !== sideOf(order[0]);
  const early = order.filter((level) => !isLate(level));
  const arranged = [...early, ...order.filter(isLate)];
  const placeOf = new Map(arranged.map((level, place) => [level, place]));
  const levels = arranged.map((level) => levelName(feature, level));
  return {
    places: values.map((level) => placeOf.get(level) ?? NaN),
    levels,
    pooled: placeOf.get(feature.levels.length) ?? null,
    cut: early.length < order.length ? early.length - 0.5 : null,
    name: (threshold) => ({ threshold, label: `${levels[threshold - 0.5]} | ${levels[threshold + 0.5]}` }),
  };
}

type Side = (level: number) => boolean;

function orderedLine(column: Column, places: Float64Array, cut: number): Line {
  const name = (threshold: number) => {
    if (!isOrdered(column)) return { threshold, label: String(threshold) };
    const gap = gapAround(column, threshold);
    if (column.type === 'date' || column.format?.clock) return { threshold, label: textOfCell(column, gap.below) };
    const { value, strict } = printedThreshold(threshold, gap);
    return { threshold: strict ? threshold : value, label: formatExact(notationOf(column), value) };
  };
  return { places, levels: [], pooled: null, cut: Number.isFinite(cut) ? cut : null, name };
}

/** One feature's distribution in a node, and the impurity that each cut of it would leave. */
export function nodeColumn(
  run: Run,
  { tree, node, sample }: NodeInTree,
  index: number,
  criterion: Criterion,
): NodeColumn {
  const feature = run.features[index];
  const costing = { ...run.fit.costing, criterion };
  const { classCount } = costing;
  const values = featureValues({ features: run.features, columns: sample.columns }, index, sample.rows);
  const isAsked = !isLeaf(tree, node) && featureOf(tree, node) === index;
  const sideOf = isAsked ? (level: number) => levelGoesRight(tree, node, level) : null;
  const { places, levels, pooled, cut, name } =
    feature.type === 'category'
      ? categoryLine(feature, values, levelsByTarget(values, sample, classCount), sideOf)
      : orderedLine(sample.columns[index], values, isAsked ? thresholdOf(tree, node) : NaN);

  const { unsplit, cuts } = criterionCurve(places, sample.y, costing, run.settings.minLeaf, sample.weights);
  const least = leastCuts(cuts, unsplit);
  const minima = least.slice(0, MINIMA_NAMED);
  const own = cuts.filter(({ below, above }) => cut !== null && below <= cut && cut < above);
  const point = ({ below, above, impurity }: Cut): CriterionPoint => {
    const middle = below / 2 + above / 2;
    return { ...name(middle < above ? middle : below), impurity };
  };
  return {
    column: feature.name,
    type: feature.type,
    ...notationOf(sample.columns[index]),
    targetNotation: run.problem.target.notation,
    criterion,
    levels,
    pooled,
    bars: nodeHistogram(places, sample.y, { classCount, cut, areLevels: feature.type === 'category' }, sample.weights),
    missing: values.reduce((count, value, row) => count + (Number.isNaN(value) ? (sample.weights?.[row] ?? 1) : 0), 0),
    cut: cut === null ? null : name(cut),
    unsplit,
    thresholds: cuts.length,
    curve: thinnedCuts(cuts, MOST_POINTS, [...minima, ...own]).map(point),
    minima: minima.map(point),
    ties: least.length,
  };
}
