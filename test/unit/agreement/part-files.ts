import { randomStream } from '../../support/random-table';

type Below = (limit: number) => number;

interface PartFile {
  name?: string;
  /** A cell and its effect on the target. `isNew` is set past the training rows. */
  draw: (below: Below, isNew: boolean) => [string, number];
  /** The kinds of parts that the trees must ask about. */
  kinds: string[];
  settings?: object;
  target?: (value: number) => string;
  refusals?: { routes: RegExp; column: string };
}

const drawDate: PartFile['draw'] = (below) => {
  // These years lie on both sides of 1970, and 1900 has no leap day where 2000 has one.
  const year = [1900, 1968, 1969, 2000, 2023, 2024][below(6)];
  const date = new Date(Date.UTC(year, 0, 1 + below(366), below(24), 20 * below(3)));
  const effect = date.getUTCHours() / 12 + Number(date.getUTCDay() % 3 === 0) + date.getUTCDate() / 15;
  return [date.toISOString().slice(0, 19).replace('T', ' '), effect + date.getUTCMonth() / 6];
};

const WORDS = [
  'Prize',
  'café',
  'cafe\u0301s',
  '£5',
  'ΟΔΟΣ',
  'İyi',
  'हिंदी',
  '東京都',
  'ไทย',
  'a_b',
  "it's",
  '𝒜1',
  '🌳',
  '½',
];

const drawText: PartFile['draw'] = (below) => {
  const picks = Array.from({ length: 3 + below(6) }, () => below(WORDS.length));
  const words = picks.map((pick) => (below(4) ? WORDS[pick] : WORDS[pick].toUpperCase()));
  const text = words.map((word) => word + [' ', ', ', '  ', '\n', '-'][below(5)]).join('');
  return [text, [...new Set(picks)].reduce((sum, pick) => sum + (pick % 2 ? 1 : -1), text.length / 20)];
};

const drawCode =
  (write: (code: number) => string, levels = 250): PartFile['draw'] =>
  (below, isNew) => {
    const code = below(isNew ? levels + 20 : levels);
    return [isNew && below(5) === 0 ? ` ${write(code).toLowerCase()}` : write(code), (code * 7) % 5];
  };

const DATE_KINDS = ['day-of-month', 'day-of-year', 'time-of-day', 'weekday'];
const as = (type: string) => ({ columns: [{ name: 'cell', type }] });
const postcode = (code: number) => `${["O'N", 'ÉB', 'SW'][code % 3]}${code} ${code % 7}X`;
const zip = (code: number) => String(37 * code).padStart(5, '0');

export const PART_FILES: Record<string, PartFile> = {
  'the parts of a date': { draw: drawDate, kinds: DATE_KINDS },
  'the parts of a date in one tree, with imputation': {
    draw: drawDate,
    kinds: DATE_KINDS,
    settings: { model: 'tree', trees: undefined, missing: 'impute' },
  },
  'the words of a text': {
    draw: drawText,
    kinds: ['length', 'word'],
    settings: { ...as('text'), maxDepth: 10 },
    refusals: { routes: /^SQL/, column: 'cell' },
  },
  'the means of a large category': { draw: drawCode(postcode), kinds: ['mean'], settings: as('category') },
  'the means of codes that are read as text': {
    draw: drawCode((code) => `K${code}x`),
    kinds: ['mean'],
    settings: as('text'),
  },
  'the means of codes that are read as numbers': {
    name: 'store_id',
    draw: drawCode((code) => String(100_000 + 7 * code)),
    kinds: ['mean'],
  },
  'the shares of three classes by codes with leading zeros': {
    draw: drawCode(zip),
    kinds: ['mean'],
    settings: { ...as('category'), trees: 25, maxDepth: 4 },
    target: (value) => 'abc'[Math.floor(value / 2.1)],
  },
};

/** The header, 1,500 rows to train on and 1,000 more. */
export function partRows({ name = 'cell', draw, target = (value) => value.toFixed(3) }: PartFile): string[][] {
  const random = randomStream(5);
  const below = (limit: number) => Math.floor(limit * random());
  const rows = Array.from({ length: 2500 }, (_, row) => {
    const [cell, effect] = draw(below, row >= 1500);
    const x = random();
    return [random() < 0.04 ? ['', 'NA', 'N/A'][below(3)] : cell, x.toFixed(4), target(effect + x + random())];
  });
  return [[name, 'x', 'y'], ...rows];
}
