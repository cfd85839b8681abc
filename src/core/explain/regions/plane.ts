import { clipped } from '../../describe/distribution';
import { type DataAxis, type PointCloud, samplePoints } from '../../describe/points';
import type { Run } from '../../train/run';
import { matrixReader } from '../../prepare/features/matrix';
import { featureIndex, type Sweep, thresholdsOn, type Voters } from './slice';
import { typicalRow } from './typical-row';
import { learnedColumn } from '../../prepare/exposure';

export type Span = [from: number, to: number];

/** A feature and the value that it is held at, written as in a cell. */
export interface Hold {
  name: string;
  text: string;
}

/** The points of a two-axis plot, and the values at which the model's other features are held. */
export interface Plane {
  cloud: PointCloud;
  /** The stretch of each axis that is drawn. Level i of a category lies around i. */
  spans: Span[];
  held: (Hold & { typical: string; choices: string[] })[];
  /** Whether word features are held too. They are too many to list in `held`. */
  holdsWords: boolean;
}

/** An axis divided into cells. Cell i lies between edges i and i + 1, and its prediction is made at value i. */
export interface Cells extends Sweep {
  edges: number[];
  /** Whether no cut of the model falls inside a cell. */
  exact: boolean;
}

const MOST_POINTS = 1500;
const MARGIN = 0.03;

const hasLevels = ({ distribution }: DataAxis): boolean => distribution.levels !== null;

function spanOf(axis: DataAxis): Span {
  const { bars } = axis.distribution;
  if (bars.length === 0) return [0, 1];
  const [from, to] = [bars[0].from, bars[bars.length - 1].to];
  const margin = hasLevels(axis) ? 0 : MARGIN * (to - from);
  return [from - margin, to + margin];
}

/** A run's rows over one or two of its features. With one, the target is the second axis. */
export class PlaneOfRun {
  readonly plane: Plane;
  /** The value that each feature is held at. */
  readonly row: number[];
  private readonly free: number[];

  constructor(
    private readonly run: Run,
    across: string,
    up: string | null,
    holds: Hold[],
  ) {
    const { features, problem, settings } = run;
    this.free = (up === null ? [across] : [across, up]).map((name) => featureIndex(features, name));
    const columns = this.free.map((feature) => problem.train.columns[feature]);
    if (up === null) columns.push(learnedColumn(problem));
    const cloud = samplePoints(problem, columns, { most: MOST_POINTS, seed: settings.seed, withTest: true });
    const wanted = new Map(holds.map(({ name, text }) => [name, text]));
    const typical = typicalRow(features, problem.train);
    // If a held value is not among the choices, as after a change of seed, the typical value replaces it.
    const chosen = typical.map(
      (usual) => usual.choices.find(({ text }) => clipped(text) === wanted.get(usual.name)) ?? usual,
    );
    const held = typical.map(({ name, text, choices }, feature) => ({
      name,
      text: clipped(chosen[feature].text),
      typical: clipped(text),
      choices: choices.map((choice) => clipped(choice.text)),
    }));
    const isOffered = (at: number) =>
      !this.free.includes(at) && !features[at].isIdle && features[at].part?.kind !== 'word';
    const holdsWords = features.some(({ part }, at) => part?.kind === 'word' && !this.free.includes(at));
    this.row = chosen.map(({ value }) => value);
    this.plane = { cloud, spans: cloud.axes.map(spanOf), held: held.filter((_, at) => isOffered(at)), holdsWords };
  }

  /** Cells bounded by the model's own thresholds, or `most` equal cells if there are too many thresholds. */
  cells(axis: number, voters: Voters, most: number): Cells {
    const [from, to] = this.plane.spans[axis];
    const feature = this.free.at(axis);
    if (feature === undefined) return { feature: -1, values: [0], edges: [from, to], exact: true };
    if (hasLevels(this.plane.cloud.axes[axis])) return this.levelCells(axis, feature);

    const cuts = thresholdsOn(voters, this.row, feature, this.free).filter((cut) => cut > from && cut < to);
    const exact = cuts.length < most;
    const edges = exact
      ? [from, ...cuts, to]
      : Array.from({ length: most + 1 }, (_, edge) => from + ((to - from) * edge) / most);
    // A value at a threshold goes left, so a cell's upper edge belongs to it however narrow it is.
    const values = edges.slice(1).map((edge, cell) => (exact ? edge : (edges[cell] + edge) / 2));
    return { feature, values, edges, exact };
  }

  /** With many levels, the last bar pools the rare ones. It has no single prediction, so it gets no cell. */
  private levelCells(axis: number, feature: number): Cells {
    const { features, problem } = this.run;
    const { axes, points } = this.plane.cloud;
    const { bars, levels } = axes[axis].distribution;
    const named = levels === bars.length ? bars : bars.slice(0, -1);
    const rowOfBar = new Map(points.map(({ values, row }) => [values[axis], row]));
    const read = matrixReader([features[feature]], [problem.train.columns[feature]]);
    const { values } = read(Uint32Array.from(named, (_, bar) => rowOfBar.get(bar) ?? 0));
    return { feature, values: [...values], edges: [-0.5, ...named.map(({ to }) => to)], exact: true };
  }
}
