import { digitPattern } from '../../cells/format';
import { isPlaceholder } from '../../cells/missing';
import { readNumber } from '../../cells/number-shapes';
import type { Notice } from '../../notice';
import { codedAs, codeLevels } from '../../table/code-levels';
import { levelList } from '../../table/levels';
import type { OrderedColumn } from '../../table/table';
import type { RowLines } from '../../table/lines';
import type { TrainedColumn } from '../../table/trained-column';
import { type Phrase, quotingCells, say } from '../../wording';
import { quoted } from '../../words';
import type { Habits } from '../infer/choose-format';
import type { ColumnPlan } from '../infer/column-plan';
import { spellingPieces } from '../infer/level-column';
import { blankCodes, joinValues, strayExamples, strayNotice, type Strays } from '../infer/ordered-column';
import { firstCells, type Piece } from '../infer/pieces';
import { CellTally } from '../infer/tally';
import type { GivenFormats } from './fit';
import { newDateReading } from './new-dates';
import { levelSpeller } from './new-levels';
import { newNumberReading } from './new-numbers';

/** Enough distinct cells to judge a reading by. */
const SAMPLED_CELLS = 200;

/** The codes of the notices after which a column's values cannot be used. */
const REFUSALS = ['unreadable-column', 'ambiguous-date', 'ambiguous-number', 'ambiguous-unit'];

export const isRefusal = ({ code }: Notice): boolean => REFUSALS.includes(code);

function unreadableNotices(trained: TrainedColumn, column: OrderedColumn, strays: Strays, table: RowLines): Notice[] {
  if (strays.count === 0) return [];
  const { name, type, format = {} } = trained;
  const wasInTraining = (cell: string) =>
    isPlaceholder(cell) ||
    format.gapWords?.includes(cell.toLowerCase()) ||
    format.strayShapes?.includes(digitPattern(cell));
  const odd = [...strays.counts].reduce((left, [cell, rows]) => left - (wasInTraining(cell) ? rows : 0), strays.count);
  const hasUnits = [...strays.counts.keys()].some((cell) => readNumber(cell)?.unit);
  const notice = {
    ...strayNotice(column, strays, table, hasUnits ? format.unit : ''),
    code: 'unreadable-cells',
    count: strays.count,
  };
  if (2 * odd <= column.values.length - column.missing + strays.count) return [notice];

  const expected = format.clock
    ? 'times such as 14:30'
    : type === 'date'
      ? 'dates such as 2024-03-31'
      : `numbers${format.unit ? ` in ${format.unit}` : hasUnits ? ' without a unit' : ''}`;
  const message =
    `${quoted(name)} held ${expected} in training, but ${odd === 1 ? 'has' : 'most of its cells here are like'} ` +
    `${strayExamples(strays)}; convert ${odd === 1 ? 'it' : 'them'}, or check that this is the right column.`;
  return [
    {
      ...notice,
      code: 'unreadable-column',
      ...quotingCells(message, `${quoted(name)} is written differently than in training.`),
    },
  ];
}

/** Plans a column of new rows by what a model knows of it. */
export function trainedPlan(
  trained: TrainedColumn,
  tally: CellTally,
  habits: Habits,
  pieces: readonly Piece[],
  given: GivenFormats,
): ColumnPlan {
  const { name, type, format } = trained;
  if (type === 'category' || type === 'text') {
    return {
      takes: () => false,
      build({ field, pieces }) {
        const coded = codeLevels(spellingPieces(pieces));
        const labels = type === 'text' ? [] : levelList(coded.levels);
        const spelled = labels.map(levelSpeller(trained));
        const isSame = spelled.every((label, level) => label === labels[level]);
        return {
          column: { name, type, field, format, ...(isSame ? coded : codeLevels([codedAs(spelled, coded.codes)])) },
          notices: [],
        };
      },
    };
  }

  const notices: Notice[] = [];
  const about = (predicate: Phrase) => ({
    column: name,
    ...say`${quoted(name)} ${quotingCells(predicate, 'is written differently than in training')}.`,
  });
  const reading = (type === 'date' ? newDateReading : newNumberReading)({
    trained,
    tally,
    habits,
    given,
    sample: (passes) => firstCells(pieces, SAMPLED_CELLS, passes),
    say: (predicate) => notices.push({ code: 'settled-format', severity: 'info', ...about(predicate) }),
    ask(code, predicate, readings, wayOut) {
      const question = say`${predicate}, which could be ${readings.join(' or ')}; ${wayOut}`;
      notices.push({ code, severity: 'warning', ...about(question), readings: readings.map(String) });
    },
  });
  return {
    takes: reading.takes,
    build({ field, pieces }, table) {
      const { values, strays } = joinValues(pieces, reading);
      const missing = blankCodes(values, type === 'number' ? format?.missingCodes : []);
      const own = reading.ownFormat ? { ...format, ...reading.ownFormat } : format;
      const column = { name, type, field, format: own, missing, values };
      return { column, notices: [...notices, ...unreadableNotices(trained, column, strays, table)] };
    },
  };
}
