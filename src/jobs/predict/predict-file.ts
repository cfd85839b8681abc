import type { Decimal } from '../../core/cells/numbers';
import { predictRows } from '../../core/model/predict/predict';
import { throwIfCancelled } from '../../core/parallel';
import { addedCells, addedNames } from '../../core/predict/added-cells';
import { outsideRangeNotices } from '../../core/predict/outside-range';
import { sharedCopy } from '../../core/shared-arrays';
import { firstPositions } from '../../core/table/cells';
import { checkCsvName, checkOutput } from '../../runtime/files/check-output';
import { writeWhole } from '../../runtime/files/write-whole';
import type { Job } from '../job';
import { openModel, type SavedModel } from '../saved/model-file';
import { withAddedColumns } from './predict-output';
import { changedDataNotice, markOwnData } from './predict-own-data';
import { type PredictionReport, predictionReport } from './predict-report';
import { type ModelInput, readForModel } from './read-for-model';
import { timesExposure } from '../../core/prepare/exposure';

export interface PredictFileInput extends ModelInput {
  /** If absent, the output is sent in the partial results. */
  out?: { path: string; force: boolean };
  /** Only these of the file's columns are written, in this order. */
  keep?: string[];
}

export interface FilePrediction {
  /** How much of the file is done, from 0 to 1. */
  share: number;
  /** The next bytes of the output as a Latin-1 string, if no file is written. */
  output?: string;
  report: PredictionReport;
}

/** The training file's decimal mark if the delimiter is the same, or else the usual mark for this delimiter. */
function usualDecimal({ columns, recipe }: SavedModel, delimiter: string): Decimal {
  const trained = columns.find(({ format }) => format?.decimal)?.format?.decimal;
  if (trained && (recipe?.delimiter ?? delimiter) === delimiter) return trained;
  return delimiter === ',' ? 'point' : delimiter === ';' ? 'comma' : (trained ?? 'point');
}

/** Copies the session's file with a saved model's predictions added to each row. */
export const predictFile: Job<PredictFileInput, FilePrediction> = async (input, context) => {
  const { session, runner, partial } = context;
  const { out, modelPath } = input;
  const inputs = [modelPath, ...(session.source.kind === 'file' ? [session.source.path] : [])];
  if (out) checkOutput(out.path, out.force, inputs);
  if (out) checkCsvName(out.path);
  const saved = await openModel(modelPath, runner);
  const { model, intervals, columns, data } = saved;
  const { target, decision } = model;
  const reading = await readForModel(saved, input, session.source, runner);
  const { source, table } = reading;
  const rows = sharedCopy(Uint32Array, firstPositions(table.rowCount));
  const outputs = await predictRows(model, { columns: reading.inputs, rows }, runner);
  const marks = await markOwnData(saved, reading, outputs, context);
  const predictions = timesExposure(outputs, reading.exposure);
  const notices = [
    ...(await outsideRangeNotices(saved, { columns: reading.inputs, rows }, 'row', runner)),
    ...(!marks && !saved.rowHashes && source.name === data.name ? [changedDataNotice(data.name)] : []),
  ];

  const added = { target, decision, intervals, marks, hasNumberClasses: columns[columns.length - 1].type === 'number' };
  const cellsOf = addedCells(added, predictions);
  let names: string[] = [];
  let share = 0;
  const copy = withAddedColumns(reading, {
    keep: input.keep,
    namesFor: (header) => (names = addedNames(added, header)),
    cellsOf(row) {
      share = (row + 1) / table.rowCount;
      return cellsOf(row);
    },
    usualDecimal: (delimiter) => usualDecimal(saved, delimiter),
  });
  let report: PredictionReport | undefined;
  // The names are known once the header is written.
  const reported = () => (report ??= predictionReport(saved, reading, { predictions, marks, names, notices }));

  async function* pieces(): AsyncGenerator<Uint8Array> {
    for (const bytes of copy) {
      yield bytes;
      if (out) partial({ share, report: reported() });
      // A signal or a closed pipe is handled only between turns of the event loop.
      await new Promise(setImmediate);
      throwIfCancelled(runner.cancelled);
    }
    // Another program may have created the file meanwhile.
    if (out) checkOutput(out.path, out.force, inputs);
  }

  if (out) await writeWhole(out.path, pieces());
  else {
    for await (const bytes of pieces()) {
      partial({ share, report: reported(), output: Buffer.from(bytes).toString('latin1') });
    }
  }
  return { share: 1, report: reported() };
};
