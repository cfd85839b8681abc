export const SPREADSHEET_ERROR = /^(#[¡¿]?[\p{L}/0]+[!?]|#(N\/[AD]|NA|NV|Н\/Д|N\/A N\/A)|#{4,}|Err:\d{3})$/u;

/** Spellings that are never a real level. Case counts here: Nan and Null are names. */
export const NEVER_LEVELS = new Set([
  '',
  '?',
  'N/A',
  'n/a',
  'NaN',
  'nan',
  'NaT',
  'null',
  'NULL',
  '<NA>',
  '\\N',
  '(null)',
  '[NULL]',
]);

/** Whether a cell of a category or text column is missing. NA and None are not: they may be Namibia and "has none". */
export function isMissingLevel(text: string): boolean {
  const cell = text.trim();
  return NEVER_LEVELS.has(cell) || ((cell[0] === '#' || cell[0] === 'E') && SPREADSHEET_ERROR.test(cell));
}

/** Whether text is one of the usual ways to write a missing value, NA included. */
export const isMissingSpelling = (text: string): boolean =>
  isMissingLevel(text) || /^\s*(n\/?a|n\.a\.|nan|null)\s*$/i.test(text);

const PLACEHOLDER = new RegExp(
  `^(${[
    String.raw`[-–—.*_]+|[-+]?(inf|infinity|∞)|n/d|н/д|s/d`,
    // Stata's .a to .z, and SAS's .A to .Z.
    String.raw`\.[a-z]`,
    'none|nil|missing|unknown|no data|not (available|applicable|known)',
    'sin datos?|desconocid[oa]|no disponible|sem dados?|desconhecid[oa]|não informado|нет данных|неизвестно',
    // MySQL's zero date, and an empty cell as Excel shows it in a date format.
    '(0000-00-00|(00?[/.]0?1|0?1/00?)[/.]1900)( 0?0:00(:00)?)?',
  ].join('|')})$`,
  'i',
);

/** Whether a cell is a usual stand-in for an absent number or date. No number of these changes a column's type. */
export const isPlaceholder = (cell: string): boolean => PLACEHOLDER.test(cell);

/** Levels that pandas, R or a database may load as null. A model treats them and a missing cell alike. */
export const NULL_SPELLINGS = ['NA', 'None', '-nan', '-NaN', '1.#IND', '-1.#IND', '1.#QNAN', '-1.#QNAN'];
