export type DateOrder = 'dmy' | 'mdy';

/** A cell's milliseconds since 1970 under each order of day and month, NaN where it has none. */
type WrittenDate = Record<DateOrder, number>;

/** English, Spanish, Portuguese, French, German and Russian. A name may be cut to its first three letters or more. */
export const MONTHS = [
  'january enero janeiro janvier januar январь января',
  'february febrero fevereiro février februar февраль февраля',
  'march marzo março mars märz mrz марта',
  'april abril avril апрель апреля',
  'may mayo maio май мая',
  'june junio junho juin июнь июня',
  'july julio julho juillet июль июля',
  'august agosto août августа',
  'september septiembre setembro septembre сентябрь сентября',
  'october octubre outubro octobre oktober октябрь октября',
  'november noviembre novembro novembre ноябрь ноября',
  'december diciembre dezembro décembre dezember декабрь декабря',
].map((names) => names.split(' '));

/**
 * Minutes ahead of UTC. The American names are those of RFC 2822; IST and AST each name several zones, and are not
 * read.
 */
// prettier-ignore
export const ZONES: Readonly<Record<string, number>> = {
  Z: 0, UT: 0, UTC: 0, GMT: 0,
  EST: -300, EDT: -240, CST: -360, CDT: -300, MST: -420, MDT: -360, PST: -480, PDT: -420,
  AKST: -540, AKDT: -480, HST: -600, BRT: -180,
  WET: 0, WEST: 60, BST: 60, CET: 60, CEST: 120, MEZ: 60, MESZ: 120, EET: 120, EEST: 180, MSK: 180,
  WAT: 60, SAST: 120, EAT: 180, PKT: 300, HKT: 480, SGT: 480, JST: 540, KST: 540,
  AWST: 480, ACST: 570, ACDT: 630, AEST: 600, AEDT: 660, NZST: 720, NZDT: 780,
};

/** Matches +02:00, -0500 or GMT+2 (ahead of UTC, unlike in POSIX). JavaScript and Go add a name, which is ignored. */
const OFFSET = String.raw`(?:Z|(?:UTC|GMT)\s?)?([-+−])(\d\d|(?:(?<=[CT].)|(?<=[CT]\s.))\d|\d(?=:))(?::?(\d\d))?(?:\s[A-Z]{3,5}|\s\([^()]+\))?`;
/** Oracle separates hours, minutes and seconds with dots. */
const TIME = new RegExp(
  String.raw`(?:T|,?\s+)(\d\d?)(?::|\.(?=\d\d\.\d\d))(\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?` +
    String.raw`\s?([ap]\.?\s?m\.?)?\s?(?:(${Object.keys(ZONES).join('|')})|${OFFSET})?$`,
  'i',
);
/** The most common format, which `Date.parse` reads fastest. It would accept 30 February, so days stop at 28. */
const ISO = /^[1-9]\d{3}-\d\d-([01]\d|2[0-8])([T ]\d\d:\d\d:\d\dZ?)?$/;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_MONTH = /^((?:19|20)\d\d)[-/](\d\d)$/;
const MONTH_YEAR = /^(\d\d?)[/.]((?:19|20)\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?:\s?г\.?)?$/;
const ORDINAL = String.raw`(\d\d?)(?:st|nd|rd|th|\.)?`;
const WEEKDAY = '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:[a-z]*day)?';
/** Fri Mar 1 15:15:07 EST 2024, as C, Java and the `date` command write it. */
const YEAR_AFTER_TIME = new RegExp(String.raw`^${WEEKDAY} (\w{3}) +(\d\d?) (\d\d:.+) (\d{4})$`);
const NAMED = new RegExp(
  String.raw`^(?:\p{L}+(?:-feira)?,\s|${WEEKDAY}\s)?(?:${ORDINAL}(?:\sde\s|[-/\s])?)?(\p{L}{3,10})(\.?)(?:\s${ORDINAL},?(?=\s))?` +
    String.raw`(\sde\s|[-/\s]|,\s)?(\d{4}|\d\d)(?:\s?г\.?)?$`,
  'u',
);

const LONGEST_DATE = 56;
/** The limit for a date that ends in its time zone's name in brackets. */
const LONGEST_NAMED_DATE = 100;
const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

/** Two digits are read as POSIX reads them: 69 is 1969 and 68 is 2068. */
const fullYear = (year: string): number => Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);

function midnight(year: number, month: number, day: number): number {
  if (year < 1000 || month < 1 || month > 12 || day < 1) return NaN;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time < Date.UTC(year, month, 1) ? time : NaN;
}

function timeOfDay([
  ,
  hours,
  minutes,
  seconds = '0',
  half,
  zone = 'Z',
  sign,
  zoneHours,
  zoneMinutes = '0',
]: string[]): number {
  const second = Number(seconds.replace(',', '.'));
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || second >= 61) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const ahead = sign
    ? (sign === '+' ? 1 : -1) * (60 * Number(zoneHours) + Number(zoneMinutes))
    : ZONES[zone.toUpperCase()];
  return (60 * hour + Number(minutes) - ahead) * MINUTE + Math.round(1000 * second);
}

/** Reads a date whose format leaves no doubt about which part is the month. NaN for any other. */
function evidentDay(text: string): number {
  let match;
  if ((match = YEAR_FIRST.exec(text))) return midnight(Number(match[1]), Number(match[3]), Number(match[4]));
  if ((match = YEAR_MONTH.exec(text))) return midnight(Number(match[1]), Number(match[2]), 1);
  if ((match = MONTH_YEAR.exec(text))) return midnight(Number(match[2]), Number(match[1]), 1);
  if (!(match = NAMED.exec(text))) return NaN;
  const [, dayBefore, name, dot, dayAfter, gap = dot, year] = match;
  const day = dayBefore ?? dayAfter;
  // Mar-18 is Excel's March 2018, but "March 18" and "MAR18" have no evident year.
  if ((dayBefore && dayAfter) || (!day && year.length === 2 && !/^[-/.]$/.test(gap))) return NaN;
  const start = name.toLowerCase();
  const month = 1 + MONTHS.findIndex((names) => names.some((full) => full.startsWith(start)));
  return midnight(fullYear(year), month, Number(day ?? 1));
}

/** Reads a trimmed cell as a date with an optional time. A time without a zone is taken as UTC. */
export function readDate(cell: string): WrittenDate | null {
  if (cell.length < 6 || cell.length > (cell.endsWith(')') ? LONGEST_NAMED_DATE : LONGEST_DATE)) return null;
  const iso = ISO.test(cell) ? Date.parse(`${cell.slice(0, 10)}T${cell.slice(11, 19) || '00:00'}Z`) : NaN;
  if (!Number.isNaN(iso)) return { dmy: iso, mdy: iso };
  if (YEAR_AFTER_TIME.test(cell)) return readDate(cell.replace(YEAR_AFTER_TIME, '$1 $2 $4 $3'));
  const clock = /:| \d\d\.\d\d\.\d\d/.test(cell) ? TIME.exec(cell) : null;
  const text = clock ? cell.slice(0, clock.index) : cell;
  const time = clock ? timeOfDay(clock) : 0;
  const match = YEAR_LAST.exec(text);
  let dmy, mdy;
  if (match) {
    const [, first, separator, second, year] = match;
    // 1.2.10 is a version or a section.
    if (separator === '.' && year.length === 2 && second.length === 1) return null;
    dmy = midnight(fullYear(year), Number(second), Number(first)) + time;
    mdy = midnight(fullYear(year), Number(first), Number(second)) + time;
  } else dmy = mdy = evidentDay(text) + time;
  return Number.isNaN(dmy) && Number.isNaN(mdy) ? null : { dmy, mdy };
}

/** Whether a cell is a day and a month's name with no year, as Excel's 1-mar is. */
export const isDayOfYear = (cell: string): boolean => /^\d.*\p{L}\.?$/u.test(cell) && readDate(`${cell} 2000`) !== null;

/** In a column that the user calls dates, 20180301 and 2018 are dates too. */
export function readDateOrDigits(cell: string): WrittenDate | null {
  const digits = /^([12]\d{3})(?:(\d\d)(\d\d)?)?$/.exec(cell);
  return readDate(digits ? `${digits[1]}-${digits[2] ?? 1}-${digits[3] ?? 1}` : cell);
}

/** 2018-03-01, or 2018-03-01 14:30:00 when it is not midnight. */
export function formatDate(ms: number): string {
  const date = new Date(ms);
  if (Number.isNaN(date.getTime())) return String(ms);
  const [day, time] = date.toISOString().split('T');
  return ms % DAY === 0 ? day : `${day} ${time.replace(/(\.000)?Z$/, '')}`;
}

/**
 * For exports that read dates as `readDate` does. Python runs these patterns too, so look-behinds have a fixed width.
 */
export const DATE_GRAMMAR = {
  months: MONTHS,
  patterns: { TIME, YEAR_AFTER_TIME, YEAR_FIRST, YEAR_MONTH, MONTH_YEAR, YEAR_LAST, NAMED },
};
