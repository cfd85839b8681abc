import { withoutParts } from '../../core/table/part';
import { InputError } from '../../core/errors';
import type { ExperimentInput } from '../../core/experiment';
import { explainRow, type Reasons } from '../../core/explain/shap/reasons';
import { formatCount } from '../../core/numbers';
import { matrixReader } from '../../core/prepare/features/matrix';
import { shownCell } from '../../core/table/cell-text';
import type { Job } from '../job';

interface ReasonsInput {
  experiment: ExperimentInput;
  /** A row of the table; by default the first test row, or else the first training row. */
  row?: number;
  /** The class to explain; by default the positive one of two, else the predicted one. */
  output?: number;
}

export interface ReasonsResult extends Reasons {
  row: number;
  line: number;
  /** The test file's name if the row comes from that file, otherwise null. */
  file: string | null;
  /** Both are null for a row that is neither trained nor tested on. */
  rowSet: 'train' | 'test' | null;
  actual: number | null;
}

export const reasons: Job<ReasonsInput, ReasonsResult> = async (input, { session, runner }) => {
  const run = await session.run(input.experiment, runner);
  const { problem } = run;
  const { table, train, test, testFile } = problem;
  const row = input.row ?? test.rows.at(0) ?? train.rows[0];
  if (!Number.isInteger(row) || row < 0 || row >= table.rowCount) {
    throw new InputError(`There is no data row ${row + 1}; choose one from 1 to ${formatCount(table.rowCount)}.`);
  }
  const matrix = matrixReader(run.features, train.columns)(Uint32Array.of(row));
  const texts = withoutParts(train.columns).map((column) => shownCell(column, row));
  const rowSet = (['test', 'train'] as const).find((set) => problem[set].rows.includes(row)) ?? null;
  return {
    ...(await explainRow(run.model(), matrix, texts, runner, input.output)),
    row,
    line: table.lines[row],
    file: testFile && row >= testFile.firstRow ? testFile.name : null,
    rowSet,
    actual: rowSet && problem[rowSet].y[problem[rowSet].rows.indexOf(row)],
  };
};
