import { readClock } from '../../cells/clock';
import { digitPattern } from '../../cells/format';
import { readNumber } from '../../cells/number-shapes';
import { type Decimal, HAS_COMMA, isMeasure, unitName, type WrittenNumber } from '../../cells/numbers';
import { normalizeName } from '../../cells/spelling-key';
import { formatClock } from '../../numbers';
import { either, joined } from '../../wording';
import { quoted } from '../../words';
import { settledDecimal } from '../infer/choose-format';
import { mainUnit } from '../infer/judge-type';
import type { CellReading } from '../infer/ordered-column';
import { betterFit, type FormatEvidence, type NewReading } from './fit';

const MARKS = { point: '.', comma: ',' };
const other = (decimal: Decimal): Decimal => (decimal === 'point' ? 'comma' : 'point');
const isOpen = (number: WrittenNumber | null) => number && Math.abs(number.point - number.comma) > 0;

/** Multiplies and removes the rounding error, so that 7.3% is exactly 0.073. */
const scaled = (value: number, factor: number): number =>
  factor === 1 ? value : Number((value * factor).toPrecision(15));

/** The decimal mark under which to read cells such as 1.234 (`own` is the point) or 1,234 (the comma). */
function settleDecimal(own: Decimal, { trained, tally, habits, given, sample, say, ask }: FormatEvidence): Decimal {
  const mark = MARKS[own];
  if (given.decimal || tally[own === 'point' ? 'eitherPoint' : 'eitherComma'] === 0) return given.decimal ?? own;
  const cells = sample((cell) => cell.includes(mark) && isOpen(readNumber(cell)));

  const { decimal, shapes } = trained.format ?? {};
  const inTraining =
    decimal === own || (shapes?.some((shape) => shape.includes(mark)) ?? trained.hasUnknownUnit) ? decimal : undefined;
  // Semicolons go with decimal commas, and commas with decimal points.
  const suitsFile = habits.delimiter !== (own === 'point' ? ';' : ',');
  const usual = inTraining ?? (suitsFile && (own === 'point' || habits.delimiter === ';') ? own : undefined);
  const numbers = cells.flatMap((cell) => readNumber(cell) ?? []);
  const chosen =
    settledDecimal(tally) ??
    (inTraining === own && suitsFile && habits.decimal !== other(own) ? own : null) ??
    betterFit(trained, ['point', 'comma'], (choice) => numbers.map((number) => number[choice])) ??
    (tally.point + tally.comma > 0 ? null : habits.decimal) ??
    usual;
  if (cells.length === 0) return chosen ?? own;

  const example = `has numbers such as ${quoted(cells[0])}`;
  if (!chosen) {
    const { point, comma } = numbers[0];
    ask(
      'ambiguous-number',
      example,
      [comma, point],
      joined(
        'write them without separators',
        either({ terminal: ', or choose with --decimal point or comma', editor: '' }),
      ),
    );
  } else if (chosen !== (inTraining ?? 'point') || (!inTraining && (own === 'comma' || !suitsFile))) {
    say(`${example}, read as ${numbers[0][chosen]}`);
  }
  return chosen ?? own;
}

/** The factor for the numbers in each unit, where '' means no unit. A unit that is not in the map cannot be read. */
function settleUnits(
  { trained, tally, sample, say, ask }: FormatEvidence,
  valueOf: (cell: string) => number,
): Map<string, number> {
  const inTraining = trained.format?.unit;
  const { unit } = mainUnit(tally);
  const factors = new Map([
    ['', 1],
    [inTraining ?? '', 1],
  ]);
  const cellsIn = (wanted: string) => sample((cell) => unitName(readNumber(cell)?.unit ?? '?') === wanted);
  const fittingFactor = (cells: string[], factor: number) =>
    betterFit(trained, [1, factor], (choice) => cells.map((cell) => scaled(valueOf(cell), choice)));
  const greatest = trained.range?.[1] ?? Infinity;

  if (inTraining === '%' && !unit) {
    // A spreadsheet that loses its formats writes 7% as 0.07.
    const cells = cellsIn('').filter((cell) => valueOf(cell) !== 0);
    const factor = fittingFactor(cells, 100);
    const example = `was in percent in training, but has numbers such as ${quoted(cells[0] ?? '')}`;
    if (factor === 100) say(`${example}, read as ${scaled(valueOf(cells[0]), 100)}%`);
    else if (!factor && greatest >= 10 && cells.length > 0 && cells.every((cell) => Math.abs(valueOf(cell)) < 1)) {
      ask(
        'ambiguous-unit',
        example,
        [1, 100].map((choice) => `${scaled(valueOf(cells[0]), choice)}%`),
        'write them with the sign',
      );
    }
    return factors.set('', factor ?? 1);
  }
  if (inTraining || !unit) return factors;

  // The training numbers had no unit. A unit of measure is accepted only if the column's name mentions it.
  const isNamed = normalizeName(trained.name)
    .split(/[\s_()[\],.]+/)
    .includes(normalizeName(unit));
  if (isMeasure(unit) && !isNamed && !trained.hasUnknownUnit) return factors;
  const cells = cellsIn(unit);
  const factor = unit === '%' ? (fittingFactor(cells, 0.01) ?? (greatest > 1.5 ? 1 : 0.01)) : 1;
  say(`has numbers such as ${quoted(cells[0])}, read as ${scaled(valueOf(cells[0]), factor)}`);
  return factors.set(unit, factor);
}

const hasSeconds = (cell: string): boolean => cell.indexOf(':') < cell.lastIndexOf(':');

/** 55:15 may mean hours and minutes, or 0:55:15. The choice matters if the training times had the other form. */
function clockReading({ trained, sample, say, ask }: FormatEvidence): CellReading {
  const { shapes = [] } = trained.format ?? {};
  const isNewForm = (cell: string) =>
    shapes.length > 0 && shapes.every((shape) => hasSeconds(shape) !== hasSeconds(cell));
  const cells = sample((cell) => readClock(cell) > 0 && isNewForm(cell));
  let factor = 1;
  if (cells.length > 0) {
    const converted = hasSeconds(cells[0]) ? 60 : 1 / 60;
    const fitting = betterFit(trained, [1, converted], (choice) => cells.map((cell) => readClock(cell) * choice));
    const example = `has times such as ${quoted(cells[0])}`;
    const [asIs, otherwise] = [1, converted].map((choice) => formatClock(scaled(readClock(cells[0]), choice)));
    const isTimeOfDay = (trained.range?.[1] ?? 0) <= 24;
    if (fitting === converted) say(`${example}, read as the ${otherwise} of the training file`);
    else if (!fitting && !isTimeOfDay && !cells.every((cell) => hasSeconds(cell) && cell.endsWith(':00'))) {
      ask('ambiguous-unit', example, [asIs, otherwise], 'write them as the training file does');
    }
    factor = fitting ?? 1;
  }
  return {
    valueOf: (cell) => scaled(readClock(cell), factor !== 1 && isNewForm(cell) ? factor : 1),
    takes: () => false,
  };
}

export function newNumberReading(evidence: FormatEvidence): NewReading {
  const { format = {}, range, isWhole } = evidence.trained;
  if (format.clock) return clockReading(evidence);
  const decimals = { point: settleDecimal('point', evidence), comma: settleDecimal('comma', evidence) };
  const bare = (cell: string, number = readNumber(cell)): number => {
    if (!number) return NaN;
    const decimal = decimals[cell.includes(',') ? 'comma' : 'point'];
    return Number.isNaN(number[decimal]) ? number[other(decimal)] : number[decimal];
  };
  const factors = settleUnits(evidence, bare);
  const isFlag = isWhole && range?.[0] === 0 && range[1] === 1;
  // A typo such as 2,5 among decimal points stays missing if it was so in training. One cell alone does not prove that
  // the decimal mark has changed.
  const { tally, habits } = evidence;
  const shown = tally.numbers > 1 || habits.delimiter === ';' ? settledDecimal(tally) : null;
  const isSlip = (cell: string, number: WrittenNumber) =>
    Number.isNaN(number[shown ?? format.decimal ?? 'point']) && format.strayShapes?.includes(digitPattern(cell));
  const ownDecimal = shown ?? (tally.eitherComma > 0 ? decimals.comma : tally.eitherPoint > 0 ? decimals.point : null);

  return {
    ownFormat: ownDecimal ? { decimal: ownDecimal } : undefined,
    valueOf(cell) {
      const number = readNumber(cell);
      if (!number) return isFlag && /^(true|false)$/i.test(cell) ? Number(/^t/i.test(cell)) : NaN;
      return isSlip(cell, number)
        ? NaN
        : scaled(bare(cell, number), factors.get(number.unit && unitName(number.unit)) ?? NaN);
    },
    ofNumber: (value) => scaled(value, factors.get('') ?? 1),
    takes: ({ areDates, marks }) => {
      const own = marks === HAS_COMMA ? 'comma' : 'point';
      return !areDates && factors.get('') === 1 && (marks === 0 || (decimals[own] === own && !format.strayShapes));
    },
  };
}
