import { clipped } from '../../describe/distribution';
import { sourcesOf } from '../columns';
import { valueInWords } from '../questions/question';
import { type Link, outputsPerRow } from '../../model/ensemble';
import type { Runner } from '../../parallel';
import { matrixReader } from '../../prepare/features/matrix';
import type { Target } from '../../prepare/target/target';
import { shownCell } from '../../table/cell-text';
import { firstPositions } from '../../table/cells';
import { levelAt, countLevels } from '../../table/levels';
import { seededShuffle } from '../../table/shuffle';
import { type Column, isOrdered, type LevelColumn } from '../../table/table';
import type { Run } from '../../train/run';
import { shapValues } from './shap';

/** One class (0 for regression), or every class. */
export type ShapOutput = number | 'all';

interface ShapDot {
  value: number;
  /** The cell; empty where it is missing. */
  text: string;
  /** The cell's rank among the explained rows, from 0 to 1. Null where it is missing or has no order. */
  shade: number | null;
}

export interface ShapColumn {
  name: string;
  /** For a category of two levels, the one whose dots count as high. */
  highLevel: string | null;
  /** The column's mean absolute SHAP value, for each requested output. */
  sizes: number[];
  /** One dot for each explained row. Empty if all classes were requested. */
  dots: ShapDot[];
}

export interface ShapSummary {
  target: Target;
  output: ShapOutput;
  /** The values are on the scale before this link is applied, such as log-odds. */
  link: Link;
  /** The explained rows of the table, and their lines. */
  rows: number[];
  lines: number[];
  /** How many rows the sample may grow to, and how many it is drawn from. */
  mostRows: number;
  trainingRows: number;
  /** The columns with the largest effects, largest first. `columnCount` includes those that are not shown. */
  columns: ShapColumn[];
  columnCount: number;
  /** The columns that have several features. If one is `opened`, `columns` lists its features instead. */
  divisible: string[];
  opened: string | null;
}

/** More dots than this only hide each other. */
const MOST_ROWS = 400;
const MOST_COLUMNS = 12;
const MOST_VALUES = 1 << 23;

const hasTwoLevels = (column: LevelColumn): boolean => countLevels(column.levels) === 2;

/** Ranks rather than values, so that one outlier does not give all other dots one colour. Ties share a rank. */
function shadesOf(column: Column, rows: number[]): (number | null)[] {
  if (!isOrdered(column)) {
    return rows.map((row) => (hasTwoLevels(column) && column.codes[row] > 0 ? column.codes[row] - 1 : null));
  }
  const cells = rows.map((row) => column.values[row]);
  const sorted = cells.filter((cell) => !Number.isNaN(cell)).sort((a, b) => a - b);
  const rankOf = (cell: number) => sorted.indexOf(cell) + sorted.lastIndexOf(cell);
  const [low, high] = [rankOf(sorted[0]), rankOf(sorted[sorted.length - 1])];
  return cells.map((cell) => (Number.isNaN(cell) ? null : high > low ? (rankOf(cell) - low) / (high - low) : 0.5));
}

/** SHAP values of a growing, seeded sample of the training rows. Every prefix of it is a random sample too. */
export class ShapSample {
  readonly mostRows: number;
  count = 0;
  private readonly rows: Uint32Array;
  private readonly outputCount: number;
  private readonly values: Float64Array;

  constructor(
    private readonly run: Run,
    private readonly output: ShapOutput,
  ) {
    const { train, target } = run.problem;
    this.outputCount = output === 'all' ? outputsPerRow(target.classes.length) : 1;
    const rowValues = run.features.length * this.outputCount;
    this.mostRows = Math.min(train.rows.length, MOST_ROWS, Math.ceil(MOST_VALUES / rowValues));
    const order = seededShuffle(run.settings.seed)(firstPositions(train.rows.length));
    this.rows = order.slice(0, this.mostRows).map((position) => train.rows[position]);
    this.values = new Float64Array(this.mostRows * rowValues);
  }

  async grow(rowCount: number, runner: Runner): Promise<void> {
    const { run, output, count: first } = this;
    const rows = this.rows.subarray(first, first + rowCount);
    const matrix = matrixReader(run.features, run.problem.train.columns)(rows);
    const outputs = output === 'all' ? output : new Int32Array(rows.length).fill(output);
    const { values } = await shapValues(run.model(), matrix, outputs, runner);
    this.values.set(values, first * matrix.width * this.outputCount);
    // Another job may have grown the sample meanwhile.
    this.count = Math.max(this.count, first + rows.length);
  }

  /** Each column's value is the sum over its features. With `opened`, it lists that column's features instead. */
  summary(opened?: string): ShapSummary {
    const { output, outputCount, mostRows } = this;
    const {
      features,
      problem: { train, table, target },
    } = this.run;
    const rows = [...this.rows.subarray(0, this.count)];
    const { partsOf } = sourcesOf(features);
    const divisible = [...partsOf.keys()].filter((column) => partsOf[column].length > 1);
    const open = divisible.find((column) => features[column].name === opened);
    const groups =
      open === undefined
        ? partsOf.map((parts, column) => ({ feature: column, members: parts.length > 0 ? parts : [column] }))
        : partsOf[open].map((feature) => ({ feature, members: [feature] }));
    const valueAt = (position: number, members: number[], index: number) =>
      members.reduce(
        (sum, feature) => sum + this.values[(position * features.length + feature) * outputCount + index],
        0,
      );
    const measured = groups.map(({ feature, members }) => {
      const sizes = Array.from(
        { length: outputCount },
        (_, index) => rows.reduce((sum, _row, at) => sum + Math.abs(valueAt(at, members, index)), 0) / rows.length,
      );
      return { feature, members, sizes, total: sizes.reduce((sum, size) => sum + size) };
    });
    const leading = measured
      .filter(({ total }) => total > 0)
      .sort((a, b) => b.total - a.total)
      .slice(0, MOST_COLUMNS);
    const shown = leading.map(({ feature, members, sizes }): ShapColumn => {
      const column = train.columns[feature];
      const { name, part } = features[feature];
      const prepared = part && matrixReader([features[feature]], [column])(Uint32Array.from(rows)).values;
      const dots = () =>
        shadesOf(column, rows).map((shade, at) => ({
          value: valueAt(at, members, 0),
          text: prepared ? valueInWords(features[feature], prepared[at]) : clipped(shownCell(column, rows[at])),
          shade,
        }));
      const highLevel = !isOrdered(column) && hasTwoLevels(column) ? levelAt(column.levels, 1) : null;
      return { name, highLevel, sizes, dots: output === 'all' ? [] : dots() };
    });
    return {
      target,
      output,
      link: this.run.fit.forest.combination.link,
      rows,
      lines: rows.map((row) => table.lines[row]),
      mostRows,
      trainingRows: train.rows.length,
      columns: shown,
      columnCount: groups.length,
      divisible: divisible.map((column) => features[column].name),
      opened: open === undefined ? null : features[open].name,
    };
  }
}
