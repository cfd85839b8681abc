import { MOST_PARTS, sourcesOf, sumByColumn } from '../columns';
import { groupingOf } from '../../describe/groups';
import { outputsPerRow, type Predictions, treesPerRound } from '../../model/ensemble';
import { decideClass } from '../../model/model';
import type { Fit } from '../../train/fit';
import type { Run } from '../../train/run';
import { addGains } from '../importance/impurity-importance';
import { type Cells, type Hold, type Plane, PlaneOfRun, type Span } from './plane';
import { Grid, predictionAt, type Voters, votersOf } from './slice';

/** A rectangle with one prediction, or with predictions in one narrow band. */
export interface Patch {
  x: Span;
  y: Span;
  /** The index of the class, and of its group in the cloud. Null for a number. */
  predicted: { index: number; group: number } | null;
  /** The minimum and maximum of the predicted number, or of the predicted class's probability. */
  values: Span;
  /** The number of training rows in the leaf, if the patch is a leaf. */
  rows?: number;
}

export interface Regions extends Plane {
  classes: string[];
  patches: Patch[];
  /** Whether every boundary is one of the model's own cuts, and not the edge of a cell in an even grid. */
  exact: boolean;
}

const MOST_PATCHES = 5000;
/** Cells per axis. A single tree tries `LEAF_CELLS` first; coarser grids follow until the patches are few enough. */
const LEAF_CELLS = 1500;
const GRID_CELLS = [200, 120, 70];
const BANDS = { number: 24, probability: 5 };
/** The most numbers that a grid's predictions may hold. It limits the cells when there are many classes. */
const MOST_SUMS = 4e6;
const RANKED_TREES = 20;

interface Block {
  key: number;
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Covers a grid with rectangles of equal keys, by joining each run in a row to an identical run in the row below. */
function mergeCells(keys: Int32Array, width: number): Block[] {
  const blocks: Block[] = [];
  const latest = new Array<Block | undefined>(width);
  for (let row = 0; row * width < keys.length; row++) {
    for (let left = 0, right = 1; left < width; left = right++) {
      const key = keys[row * width + left];
      while (right < width && keys[row * width + right] === key) right++;
      const below = latest[left];
      if (below?.top === row && below.right === right && below.key === key) below.top++;
      else blocks.push((latest[left] = { key, left, right, bottom: row, top: row + 1 }));
    }
  }
  return blocks;
}

const placeOf = ({ left, right, bottom, top }: Block, [across, up]: Cells[]): Pick<Patch, 'x' | 'y'> => ({
  x: [across.edges[left], across.edges[right]],
  y: [up.edges[bottom], up.edges[top]],
});

type Reader = (predictions: Predictions, cell: number) => { predicted: Patch['predicted']; value: number };

function readerFor({ problem, decision }: Run): Reader {
  const { target } = problem;
  if (target.task === 'regression') return (predictions, cell) => ({ predicted: null, value: predictions[cell] });
  const { groupOf } = groupingOf(problem);
  return (predictions, cell) => {
    const offset = cell * target.classes.length;
    const index = decideClass(target, decision, predictions, offset);
    return { predicted: { index, group: groupOf(index) }, value: predictions[offset + index] };
  };
}

function leafPatches(voters: Voters, row: number[], axes: Cells[], read: Reader) {
  const [tree] = voters.trees;
  const leaves = new Grid(axes[0], axes[1]).descend(tree, voters.maxDepth, row);
  return mergeCells(leaves, axes[0].values.length).map((block): Patch => {
    const { predicted, value } = read(predictionAt(voters, block.key), 0);
    return { ...placeOf(block, axes), predicted, values: [value, value], rows: tree.weight[block.key] };
  });
}

const widened = ([low, high]: Span, value: number): Span => [Math.min(low, value), Math.max(high, value)];

function bandPatches(voters: Voters, row: number[], axes: Cells[], read: Reader): Patch[] {
  const grid = new Grid(axes[0], axes[1]);
  const [predictions] = grid.predict(voters, [row]);
  const cells = Array.from({ length: grid.size }, (_, cell) => read(predictions, cell));
  const isNumber = voters.classCount === 0;
  const bands = isNumber ? BANDS.number : BANDS.probability;
  const [low, high] = isNumber ? predictions.reduce(widened, [Infinity, -Infinity]) : [0, 1];
  const spanOfKey = new Map<number, Span>();
  const keys = Int32Array.from(cells, ({ predicted, value }) => {
    const band = Math.min(bands - 1, Math.floor((bands * (value - low)) / (high - low || 1)));
    const key = bands * (predicted?.index ?? 0) + band;
    spanOfKey.set(key, widened(spanOfKey.get(key) ?? [value, value], value));
    return key;
  });
  const width = axes[0].values.length;
  return mergeCells(keys, width).map((block) => ({
    ...placeOf(block, axes),
    predicted: cells[block.bottom * width + block.left].predicted,
    values: spanOfKey.get(block.key) as Span,
  }));
}

/** What the model, or one tree of it, predicts over two features. Without `up`, the regions are strips. */
export function decisionRegions(
  run: Run,
  across: string,
  up: string | null,
  tree: number | null,
  holds: Hold[] = [],
): Regions {
  const view = new PlaneOfRun(run, across, up, holds);
  const voters = votersOf(run, tree);
  const read = readerFor(run);
  const { classes } = run.problem.target;
  const regions: Regions = { ...view.plane, classes, patches: [], exact: true };
  if (view.plane.cloud.points.length === 0) return regions;

  const widest = Math.floor(Math.sqrt(MOST_SUMS / outputsPerRow(classes.length)));
  const attempts = GRID_CELLS.map((most) => ({ most: Math.min(most, widest), patchesOf: bandPatches }));
  if (voters.trees.length === 1) attempts.unshift({ most: LEAF_CELLS, patchesOf: leafPatches });
  for (const { most, patchesOf } of attempts) {
    const axes = [0, 1].map((axis) => view.cells(axis, voters, most));
    regions.patches = patchesOf(voters, view.row, axes, read);
    regions.exact = axes.every(({ exact }) => exact);
    if (regions.patches.length <= MOST_PATCHES) break;
  }
  return regions;
}

/** Something that a tree can ask about: a column, or a part of one. */
export interface FeatureChoice {
  name: string;
  column: string;
}

/**
 * The columns, ranked by the decrease in impurity in the first trees. It reads the uncut trees, so the depth slider
 * does not change the order. A column with derived features is replaced by the best of them, ranked the same way.
 */
export function featuresByGain({ features, forest, costing }: Fit): FeatureChoice[] {
  const gains = new Float64Array(features.length);
  const { trees, combination } = forest;
  for (const tree of trees.slice(0, RANKED_TREES * treesPerRound(combination)))
    addGains(tree, combination.members === null ? costing : null, gains);
  const sources = sourcesOf(features);
  const totals = sumByColumn(sources, gains);
  return [...totals.keys()]
    .sort((a, b) => totals[b] - totals[a])
    .flatMap((column) => {
      const parts = sources.partsOf[column].sort((a, b) => gains[b] - gains[a]).slice(0, MOST_PARTS);
      const offered = parts.length > 0 || features[column].isIdle ? parts : [column];
      return offered.map((feature) => ({ name: features[feature].name, column: features[column].name }));
    });
}
