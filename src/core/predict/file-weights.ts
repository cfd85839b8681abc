import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import type { Notice } from '../notice';
import { weighingRows, weightColumn } from '../prepare/weight-column';
import { positionsWhere } from '../table/cells';
import type { Table } from '../table/table';
import { say } from '../wording';
import { quoted } from '../words';

interface FileWeights {
  scorable: boolean;
  weights?: Float64Array;
  notices: Notice[];
}

/**
 * The weights for scoring a file's predictions against `y`. An invalid weight stops the scores, not the predictions.
 */
export function fileWeights(table: Table, experiment: Experiment, y: Float64Array | undefined): FileWeights {
  const { weight } = experiment;
  if (weight === undefined || !y) return { scorable: true, notices: [] };
  const about = { column: null, severity: 'info' as const };
  if (!table.columns.some(({ name }) => name === weight)) {
    const message = `The file has no column ${quoted(weight)}, so its scores are not weighted as the model's were.`;
    return { scorable: true, notices: [{ ...about, code: 'unweighted-scores', message }] };
  }
  try {
    const { notices } = weighingRows(
      table,
      experiment,
      positionsWhere(y.length, (row) => !Number.isNaN(y[row])),
    );
    const zeros = notices.length > 0 ? ' Rows with a weight of 0 are predicted but not scored.' : '';
    const message = `The scores are weighted by ${quoted(weight)}.${zeros}`;
    const weights = weightColumn(table, experiment)?.values;
    return {
      scorable: true,
      weights: weights && Float64Array.from(weights),
      notices: [{ ...about, code: 'weighted-rows', message }],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const wording = say`The rows are not scored. ${error}`;
    return { scorable: false, notices: [{ ...about, severity: 'warning', code: 'unscored-targets', ...wording }] };
  }
}
