import { type DateOrder, formatDate, readDate } from '../../cells/dates';
import { either, joined } from '../../wording';
import { quoted } from '../../words';
import { evident, monthlyOrder, ORDER_WORDS } from '../infer/choose-format';
import { cellReadingOf } from '../infer/ordered-column';
import type { FormatEvidence, NewReading } from './fit';

function settleOrder({ trained, tally, habits, given, sample, say, ask }: FormatEvidence): DateOrder {
  const { dateOrder: inTraining, shapes } = trained.format ?? {};
  const shown = evident(tally, 'dmy', 'mdy') ?? habits.dateOrder;
  if (given.dateOrder || tally.eitherOrder === 0) return given.dateOrder ?? shown ?? 'dmy';

  const areNewlyDotted = tally.hasDottedDate && !(inTraining && (shapes?.some((shape) => /^9+\./.test(shape)) ?? true));
  const order = shown ?? (areNewlyDotted ? 'dmy' : inTraining) ?? monthlyOrder(tally);
  const [cell] = sample((each) => Math.abs((readDate(each)?.dmy ?? 0) - (readDate(each)?.mdy ?? 0)) > 0);
  const { dmy = 0, mdy = 0 } = readDate(cell) ?? {};
  if (!order) {
    ask(
      'ambiguous-date',
      `has dates such as ${quoted(cell)}`,
      [dmy, mdy].map(formatDate),
      joined('write them like that', either({ terminal: ', or choose with --date-order dmy or mdy', editor: '' })),
    );
  } else if (order !== inTraining) {
    say(`has dates such as ${quoted(cell)}, read ${ORDER_WORDS[order]} as ${formatDate({ dmy, mdy }[order])}`);
  }
  return order ?? 'dmy';
}

export function newDateReading(evidence: FormatEvidence): NewReading {
  const { dmy, mdy, eitherOrder } = evidence.tally;
  const ownFormat = { dateOrder: settleOrder(evidence) };
  return { ...cellReadingOf('date', ownFormat, true), ownFormat: dmy + mdy + eitherOrder > 0 ? ownFormat : undefined };
}
