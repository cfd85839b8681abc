import { addedNames, SCORED_AS } from '../core/predict/added-cells';
import { appendCells } from '../core/predict/append-cells';
import { decimalFor, type FileHabits } from '../core/predict/cell-readers';
import { findBoundaries } from '../core/table/boundaries';
import type { Chunk } from '../core/table/chunks';
import type { TrainedColumn } from '../core/table/conform';
import { encodingName } from '../core/table/encoding';
import { readNumber } from '../core/cells/number-shapes';
import { type Decimal } from '../core/cells/numbers';
import type { StepContext } from './job';
import type { PredictPlan, Span } from './predict-chunks';
import { changedDataNotice, ownData } from './predict-own-data';
import { encodedCell, outputBytes, rawText } from './predict-text';
import { bytesOf, type Content } from './read-content';
import { matchToModel, type ModelInput } from './read-for-model';
import { findStart } from './read-layout';
import { readRecords } from './read-records';

const SAMPLE = { cells: 5000, cellLength: 40 };

/** The decimal mark of the numbers that we add: that of the file's first rows, or else the likeliest. */
function decimalOfFile(content: Content, first: Chunk, habits: FileHabits, columns: TrainedColumn[]): Decimal {
  if (habits.decimal) return habits.decimal;
  const { cells } = readRecords(content, first, habits.delimiter);
  const sample = cells.slice(0, Math.ceil(SAMPLE.cells / cells[0].length)).flat();
  let commaLead = 0;
  for (const cell of sample.filter((each) => each.length < SAMPLE.cellLength && /[.,]/.test(each))) {
    const number = readNumber(cell.trim());
    if (number) commaLead += +Number.isNaN(number.point) - +Number.isNaN(number.comma);
  }
  if (commaLead !== 0) return commaLead > 0 ? 'comma' : 'point';
  return decimalFor(columns.find(({ format }) => format?.decimal) ?? columns[0], habits, true);
}

/** All that stands above the first row, with the new names on the header. */
function headBytes({ content, layout, shape, encoding }: PredictPlan, end: number, names: string[]): Uint8Array {
  const { header, headerLine, delimiter } = layout;
  const { start, line } = findStart(content).from;
  const found = findBoundaries(bytesOf(content).read(start, end), delimiter, line, true);
  const record = found.lines.indexOf(headerLine ?? 0);
  // R's write.table gives its row names no heading, so its header stays one cell short.
  const hasRowNames = found.widths[record] === header.length - 1 && !header[0] && header.at(-1) !== '';
  const cells = () => names.map((name) => delimiter + encodedCell(name, delimiter, content)).join('');
  const width = shape.width - +hasRowNames;
  const head = appendCells(rawText(content, start, end), found, [headerLine ?? 0], { ...shape, width }, cells);
  return outputBytes(rawText(content, 0, start) + head, encoding);
}

/** Records that are no rows, such as comments, are few. Only a file of about the model's length is read whole. */
function mayHave(rows: number, chunks: Chunk[]): boolean {
  const records = chunks.reduce((sum, chunk) => sum + chunk.records, 0);
  return records >= rows && records <= 2 * rows + 100;
}

/** Matches the session's file to a saved model, and settles how it is read and written. */
export async function planPrediction(input: ModelInput, context: StepContext) {
  const { dialect } = input;
  const { session, runner } = context;
  const { source } = session;
  const { saved, reading, chunks, targetField: field } = await matchToModel(input, source, runner);
  const { columns, intervals, sourceClasses, experiment, data } = saved;
  const { content, layout, habits, model } = reading;
  const { delimiter } = layout;
  const { target, decision } = model;
  const column = columns[columns.length - 1];
  const own = field !== undefined && mayHave(data.rows, chunks) ? await ownData(saved, dialect, context) : null;
  if (!own && source.name === data.name) layout.notices.push(changedDataNotice(data.name));

  const decimal = decimalOfFile(content, chunks[0], habits, columns);
  const cell = (text: string) => encodedCell(text, delimiter, content);
  const hasCommaClasses = column.type === 'number' && decimal === 'comma';
  const classes = target.classes.map((name) => (hasCommaClasses ? name.replace(/^(-?\d+)\.(?=\d+$)/, '$1,') : name));
  const added = { target, decision, intervals, isOwnData: own !== null };
  const names = addedNames(added, layout.header);
  const plan: PredictPlan = {
    ...reading,
    encoding: source.kind === 'text' ? content.encoding : encodingName(dialect.encoding),
    truth: field === undefined ? null : { target, column, sourceClasses, experiment, field },
    own,
    added,
    style: { delimiter, decimal, classes: classes.map(cell), scoredAs: SCORED_AS.map(cell) },
    shape: { delimiter, width: layout.header.length, added: names.length },
  };
  const spans = chunks.map((chunk, index): Span => ({ ...chunk, until: chunks[index + 1]?.start ?? content.size }));
  return { plan, spans, names, head: headBytes(plan, chunks[0].start, names) };
}
