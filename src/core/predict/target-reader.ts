import type { Experiment } from '../experiment';
import { newNames, type Target } from '../prepare/target';
import { formatDate } from '../table/cell-text';
import type { TrainedColumn } from '../table/conform';
import { isMissingSpelling } from '../cells/missing';
import { type CellCounts, countOdd, holdsLabels, noCounts } from './cell-counts';
import { type CellReader, type FileHabits, labelSpeller, orderedReader } from './cell-readers';

export interface TargetReading {
  target: Target;
  column: TrainedColumn;
  sourceClasses: string[];
  experiment: Experiment;
}

function classSpeller(column: TrainedColumn, habits: FileHabits): (cell: string) => string | null {
  if (holdsLabels(column)) return labelSpeller(column);
  const read = orderedReader(column, habits, noCounts());
  return (cell) => {
    const value = read(cell, 0);
    if (Number.isNaN(value)) return isMissingSpelling(cell) ? null : cell.trim();
    return column.type === 'date' ? formatDate(value) : String(value);
  };
}

/** Reads the true value, or the index of the true class after the model's renaming and merging. */
export function targetReader(reading: TargetReading, habits: FileHabits, counts: CellCounts): CellReader {
  const { target, column, sourceClasses, experiment } = reading;
  if (target.task === 'regression') return orderedReader(column, habits, counts);
  const indexOf = new Map(target.classes.map((name, index) => [name, index]));
  const renamed = newNames(target.name, sourceClasses, experiment).map((name, source): [string, number] => [
    sourceClasses[source],
    name === null ? NaN : (indexOf.get(name) ?? NaN),
  ]);
  const classOf = new Map([...indexOf, ...renamed]);
  const spell = classSpeller(column, habits);
  return (cell, line) => {
    const label = spell(cell);
    if (label === null) return NaN;
    const index = classOf.get(label) ?? NaN;
    if (Number.isNaN(index)) countOdd(counts, label, line);
    return index;
  };
}
