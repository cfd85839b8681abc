import type { CellFormat } from '../../cells/format';
import type { TrainedColumn } from '../../table/trained-column';
import type { Phrase } from '../../wording';
import type { Habits } from '../infer/choose-format';
import type { CellReading } from '../infer/ordered-column';
import type { Override } from '../infer/overrides';
import { CellTally } from '../infer/tally';

/** The mean distance of values from the training range, in powers of ten. A fraction among whole numbers adds to it. */
function misfit(values: number[], { range, isWhole }: TrainedColumn): number {
  if (!range || values.length === 0) return 0;
  const most = Math.max(...range.map(Math.abs));
  const least = Math.max(0, range[0], -range[1]);
  const distances = values.map((value) => {
    const size = Math.abs(value);
    const outside = size > most ? size / most : size < least ? least / size : 1;
    return Math.min(3, Math.log10(outside)) + (isWhole && !Number.isInteger(value) ? 0.5 : 0);
  });
  return distances.reduce((a, b) => a + b) / values.length;
}

/** Which of two readings of some cells fits the training column clearly better, if either does. */
export function betterFit<Choice>(
  trained: TrainedColumn,
  choices: [Choice, Choice],
  read: (choice: Choice) => number[],
): Choice | null {
  const [first, second] = choices.map((choice) => misfit(read(choice).filter(Number.isFinite), trained));
  const isClear = (better: number, worse: number) => worse > 2 * better + 0.1;
  return isClear(first, second) ? choices[0] : isClear(second, first) ? choices[1] : null;
}

/** The user's choice of how to read cells such as 1,234 and 03/04/2024, in every column. */
export type GivenFormats = Omit<Override, 'type'>;

export interface NewReading extends CellReading {
  /** The decimal mark or the order of dates in the new cells, if any of them depends on it. */
  ownFormat?: Pick<CellFormat, 'decimal' | 'dateOrder'>;
}

/** The evidence for deciding how a trained column is written in new rows. */
export interface FormatEvidence {
  trained: TrainedColumn;
  tally: CellTally;
  habits: Habits;
  given: GivenFormats;
  /** Some of the column's distinct cells that pass a test. */
  sample: (passes: (cell: string) => unknown) => string[];
  /** Tells the user which reading was chosen for ambiguous cells. */
  say: (predicate: string) => void;
  /** Stops the run with a question, when nothing shows how to read ambiguous cells. */
  ask: (code: string, predicate: string, readings: (string | number)[], wayOut: Phrase) => void;
}
