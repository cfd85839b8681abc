import { randomStream } from '../../support/random-table';

/** Writes a whole number below 1,000 as a cell. */
type Writer = (value: number) => string;

const two = (number: number) => String(number).padStart(2, '0');
const among =
  (...cells: string[]): Writer =>
  (value) =>
    cells[value % cells.length];
const withSome =
  (odd: Writer, every: number, usual: Writer): Writer =>
  (value) =>
    value % every ? usual(value) : odd(value / every);
const dated =
  (write: (day: string, month: string, year: number) => string): Writer =>
  (value) =>
    write(two(1 + (value % 28)), two(1 + (value % 12)), 2000 + (value % 13));
const grouped = (value: number, locale: string) => value.toLocaleString(locale, { minimumFractionDigits: 2 });
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const MIXED_MONTHS = ['Jan', 'févr', 'Mär', 'abr', 'May', 'июн', 'Jul', 'ago', 'Sep', 'Okt', 'Nov', 'dic'];

interface MessyFile {
  columns: Record<string, Writer>;
  /** The columns that are to be read as labels. All others are numbers or dates. */
  labels?: string[];
  delimiter?: string;
  settings?: object;
  target?: (share: number) => string;
  /** The routes that must refuse this file, and the column that they must name. */
  refusals?: { routes: RegExp; column: string };
}

export const MESSY_FILES: Record<string, MessyFile> = {
  dates: {
    columns: {
      iso: dated((day, month, year) => `${year}-${month}-${day}`),
      american: dated((day, month, year) => `${month}/${day}/${year}`),
      short: dated((day, month, year) => `${+month}/${+day}/${two(year % 100)}`),
      month: dated((_, month, year) => `${MONTHS[+month - 1]}-${year}`),
      worded: dated((day, month, year) => `${MONTHS[+month - 1]} ${+day}, ${year}`),
      stamp: (value) => `2020-03-${two(1 + (value % 5))} ${two(value % 24)}:${two(value % 60)}:00`,
    },
  },
  'dates in several languages and zones': {
    columns: {
      month: (value) => `${MIXED_MONTHS[value % 12]}-${2000 + (value % 19)}`,
      stamp: (value) =>
        `2020-03-${two(1 + (value % 5))} ${1 + (value % 12)}:${two(value % 60)} ${value % 7 ? 'PM EST' : 'am GMT+2'}`,
    },
  },
  'semicolons and decimal commas': {
    delimiter: ';',
    columns: {
      day: dated((day, month, year) => `${day}.${month}.${year}`),
      amount: (value) => grouped(value * 12.25, 'de-DE'),
      euros: (value) => `${grouped(value * 3.5, 'de-DE')} €`,
      ratio: (value) => String(value / 8).replace('.', ','),
      share: (value) => `${String(value / 10).replace('.', ',')} %`,
      member: among('ja', 'nein'),
    },
    labels: ['member'],
    target: (share) => (100 * share).toFixed(2).replace('.', ','),
  },
  'money and units': {
    columns: {
      count: (value) => (value * 1237).toLocaleString('en-US'),
      price: withSome(
        (value) => `($${value})`,
        5,
        (value) => `$${(value * 37).toLocaleString('en-US')}`,
      ),
      fee: (value) => [`$${value}`, `USD ${value}`, `${value} USD`][value % 3],
      share: (value) => `${value / 10}%`,
      mass: (value) => `${value / 4} kg`,
      fine: (value) => (1000 + value / 1e7).toFixed(7),
    },
    target: (share) => ['low', 'middle', 'high'][Math.floor(3 * share)],
  },
  'clock times': {
    columns: {
      start: (value) => `${value % 24}:${two(value % 60)}`,
      end: (value) => `${1 + (value % 12)}:${two(value % 60)} ${value % 7 < 3 ? 'AM' : 'PM'}`,
      lap: (value) => `${two(value % 3)}:${two(value % 59)}:${two(value % 60)}`,
    },
  },
  'codes, gaps and stray cells': {
    settings: { missingCode: ['77', 'refused'] },
    columns: {
      depth: withSome(among('-999'), 9, (value) => String(value / 10)),
      age: withSome(among('77'), 7, (value) => String(18 + (value % 70))),
      dose: withSome(among('n/a', 'unknown', '-', '?', 'NULL', '#N/A'), 11, String),
      mass: withSome(among('6-9'), 50, (value) => `${value} kg`),
      day: withSome(
        among('unknown', 'N/A'),
        25,
        dated((day, month, year) => `${day}/${month}/${year}`),
      ),
      answer: among('agree', 'disagree', 'refused', 'neutral', '77'),
    },
    labels: ['answer'],
  },
  labels: {
    columns: {
      alley: among('NA', 'None', 'Paved', 'Gravel'),
      zip: withSome(among('NA'), 9, (value) => `0${1000 + (value % 7)}`),
      flag: among('TRUE', 'FALSE', 'TRUE'),
      member: among('yes', 'no', 'Yes', 'NO'),
      city: among('Zürich', 'ZÜRICH', ' zürich', 'New York', 'new york ', "L'Aquila", 'Paris'),
      code: among('aB3x', 'Ab3X', 'ab3X', 'Qr7z', 'qR7Z', 'k9Lm'),
    },
    labels: ['alley', 'city', 'code', 'flag', 'member', 'zip'],
    target: (share) => (share < 0.4 ? 'yes' : 'no'),
  },
  'cells that a loader takes for other types': {
    columns: {
      compact: dated((day, month, year) => `${year}${month}${day}`),
      flag: among('True', 'False', 'NA'),
      grade: among('1', '2', '3', '4', 'None', '1', '2'),
      level: withSome(among('-999.0', '-999'), 9, (value) => `${value}e-2`),
      loss: (value) => `${value % 3 ? '+' : '−'}${value}`,
      visits: withSome(among('inf', 'NaN', 'null'), 20, String),
    },
    settings: {
      columns: [
        { name: 'compact', type: 'date' },
        { name: 'grade', type: 'category' },
      ],
    },
    labels: ['flag', 'grade'],
  },
  'mixed and unusual dates': {
    columns: {
      day: withSome(
        dated((day, month, year) => `${year}-${month}-${day}`),
        4,
        dated((day, month, year) => `${day}/${month}/${year}`),
      ),
      excel: dated((day, month, year) => `${day}-${MONTHS[+month - 1]}-${two(year % 100)}`),
      zoned: (value) =>
        `2021-06-${two(1 + (value % 3))}T${two(value % 24)}:00:00.${value}${['Z', '+02:00', '-05:30'][value % 3]}`,
      period: dated((_, month, year) => `${month}.${year}`),
    },
    settings: { columns: [{ name: 'period', type: 'date' }] },
    // As a number, 10.2000 is 10.2.
    refusals: { routes: /typed/, column: 'period' },
  },
  'rare spellings of numbers': {
    columns: {
      sum: withSome((value) => `${value + 1},250`, 60, String),
      rate: withSome(
        (value) => `${value}`,
        10,
        (value) => `${value / 10}%`,
      ),
      slip: withSome(
        (value) => `${value % 10},5`,
        40,
        (value) => `${value / 4}`,
      ),
      trace: withSome(among('<5', '>900'), 30, String),
      spaced: (value) => ` ${(value * 1237).toLocaleString('fr-FR')} `,
      swiss: (value) => `CHF ${grouped(value * 12.25, 'de-CH')}`,
      euros: (value) => [`€${value}`, `EUR ${value}`, `${value}€`, `${value}`][value % 4],
    },
  },
  'labels in other scripts and words for nothing': {
    columns: {
      flag: among('Y', 'N', 'y', 'n'),
      mixed: among('TRUE', 'FALSE', 'true', 'False'),
      kind: among('n/a', 'null', 'NULL', 'none', 'nan', 'N/A', '?', '-', 'solid', 'liquid'),
      town: among('Москва', 'МОСКВА', 'Straße', 'İzmir', 'Cafe\u0301', 'Café', '東京'),
      zip: (value) => ['01002', '10115', '00501', '99950'][value % 4],
    },
    labels: ['flag', 'kind', 'mixed', 'town', 'zip'],
  },
  'dates with the year after the time': {
    columns: { logged: dated((day, month, year) => `Wed ${MONTHS[+month - 1]} ${day} 16:00:00 PST ${year}`) },
    refusals: { routes: /^SQL/, column: 'logged' },
  },
  'codes that differ by a leading zero': {
    columns: { size: String, ward: among('07', '7', '08', '09') },
    settings: { columns: [{ name: 'ward', type: 'category' }] },
    labels: ['ward'],
    refusals: { routes: /pandas|typed/, column: 'ward' },
  },
  'points between thousands': {
    delimiter: ';',
    columns: {
      ratio: (value) => String(value / 8).replace('.', ','),
      people: (value) => (1000 + value * 125).toLocaleString('de-DE'),
    },
    target: (share) => (100 * share).toFixed(2).replace('.', ','),
    refusals: { routes: /pandas|typed/, column: 'people' },
  },
};

/** The header and 500 rows. The target is noise, so that deep trees ask about every column at many values. */
export function messyRows({ columns, target = (share) => share.toFixed(4) }: MessyFile): string[][] {
  const random = randomStream(3);
  const row = () => [
    ...Object.values(columns).map((write) => (random() < 0.05 ? '' : write(Math.floor(1000 * random())))),
    target(random()),
  ];
  return [[...Object.keys(columns), 'y'], ...Array.from({ length: 500 }, row)];
}
