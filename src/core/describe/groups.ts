import { formatClock, formatFigure, isTime, type Notated } from '../numbers';
import type { Problem } from '../prepare/problem';
import { plural } from '../words';
import { asCounts } from '../prepare/exposure';

/** Rows that share a colour: a class, the smaller classes together, or a band of a numeric target. */
export type Group = { label: string } & (
  { kind: 'class'; index: number; of: number } | { kind: 'band'; position: number } | { kind: 'rest' }
);

interface Grouping {
  groups: Group[];
  /** The index of the group for a target value or class index. */
  groupOf: (y: number) => number;
}

const MOST_GROUPS = 30;
const NAMED_AMONG_MANY = 11;
const QUARTILES = [0.25, 0.5, 0.75];

function classGroups(classes: string[], y: Float64Array): Grouping {
  const sizes = new Uint32Array(classes.length);
  for (const index of y) sizes[index]++;
  const largest = [...classes.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const named = (classes.length > MOST_GROUPS ? largest.slice(0, NAMED_AMONG_MANY) : largest).sort((a, b) => a - b);
  const groups = named.map((index): Group => ({ kind: 'class', label: classes[index], index, of: classes.length }));
  const others = classes.length - named.length;
  if (others > 0) groups.push({ kind: 'rest', label: plural(others, 'smaller class', 'smaller classes') });
  const places = new Uint8Array(classes.length).fill(named.length);
  named.forEach((index, place) => (places[index] = place));
  return { groups, groupOf: (index) => places[index] };
}

/** Formats the values with enough digits to tell them apart. */
export function distinctLabels(values: number[], column: Notated): string[] {
  for (let digits = 4; ; digits++) {
    const labels = values.map((value) => formatFigure(column, value, digits));
    if (digits === 15 || new Set(labels).size === values.length) return labels;
  }
}

function bandGroups(y: Float64Array, target: Notated): Grouping {
  const sorted = y.toSorted();
  // A cut at the largest value would leave the last band empty.
  const lastCut = sorted.indexOf(sorted[sorted.length - 1]) - 1;
  const cuts = [...new Set(QUARTILES.map((share) => sorted[Math.min(lastCut, Math.ceil(share * y.length) - 1)]))];
  const edges = isTime(target) ? cuts.map(formatClock) : distinctLabels(cuts, target);
  const labels = edges.map((edge, band) => (band === 0 ? `up to ${edge}` : `${edges[band - 1]} to ${edge}`));
  labels.push(`over ${edges[cuts.length - 1]}`);
  const groupOf = (value: number) => {
    let band = 0;
    while (band < cuts.length && value > cuts[band]) band++;
    return band;
  };
  return { groups: labels.map((label, band) => ({ kind: 'band', label, position: band / cuts.length })), groupOf };
}

/** The groups depend on the training rows only. */
export const groupingOf = ({ target, train }: Pick<Problem, 'target' | 'train'>): Grouping =>
  target.task === 'classification' ? classGroups(target.classes, train.y) : bandGroups(asCounts(train).y, target);

export function groupsAt({ groupOf }: Grouping, y: Float64Array): Uint8Array {
  const groups = new Uint8Array(y.length);
  for (let i = 0; i < y.length; i++) groups[i] = groupOf(y[i]);
  return groups;
}
