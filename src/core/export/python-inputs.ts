import type { Feature } from '../prepare/features';
import { CLOCK } from '../cells/clock';
import { mergeKeyFor } from '../cells/label-key';
import { NEVER_LABELS, SPREADSHEET_ERROR } from '../cells/missing';
import { pythonString } from './python-text';
import { typedSpellings } from '../cells/typed-labels';

const CELL = String.raw`def _fold(text):
    return " ".join(unicodedata.normalize("NFKC", text).split()).lower()


def _cell(row, name):
    if name in row:
        return row[name]
    for key in row.keys():
        if _fold(str(key)) == _fold(name):
            return row[key]
    raise KeyError(f"The row lacks the column {name!r}; pass None where its value is missing.")`;

const SPREADSHEET_PATTERN = SPREADSHEET_ERROR.source.replace(String.raw`[\p{L}/0]`, String.raw`(?:[^\W\d_]|[/0])`);

const MISSING = `def _is_missing(text):
    return text in {${[...NEVER_LABELS].map(pythonString).join(', ')}} or bool(
        re.match(r"${SPREADSHEET_PATTERN}", text)
    )`;

const UNREADABLE = String.raw`def _unreadable(text, example):
    """Words such as NA are missing. Digits in another format are refused rather than lost."""
    if re.search(r"\d", text) and not _is_missing(text):
        raise ValueError(f"Cannot read {text!r}; write it like {example}.")
    return math.nan`;

const NUMBER = `def _number(value):
    try:
        number = float(value)
    except (TypeError, ValueError):
        return _unreadable(str(value).strip(), "1234.5")
    return number if math.isfinite(number) else math.nan`;

const DATE = String.raw`def _date(value):
    """Milliseconds since 1970. A time without a zone is UTC."""
    text = str(value).strip()
    match = re.fullmatch(
        r"(\d{4})-(\d\d?)(?:-(\d\d?))?"
        r"(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d+))?)?)? ?(?:Z|([+-])(\d\d):?(\d\d)?)?",
        text,
    )
    if not match:
        return _unreadable(text, "2018-03-25 or 2018-03-25 14:30:00")
    year, month, day, hour, minute, second, fraction, sign, zone_hours, zone_minutes = match.groups("0")
    moment = datetime(int(year), int(month), int(match[3] or 1), int(hour), int(minute), int(second))
    zone = (60 * int(zone_hours) + int(zone_minutes)) * (-60 if sign == "-" else 60)
    return 1000 * ((moment - datetime(1970, 1, 1)).total_seconds() - zone) + int((fraction + "00")[:3])`;

const HOURS = `def _hours(value):
    """14:30 and 2:30 PM are 14.5."""
    text = str(value).strip()
    match = re.match(r"${CLOCK.source}", text, re.IGNORECASE)
    if not match or (match[4] and int(match[1]) > 12):
        return _unreadable(text, "14:30")
    hour = int(match[1]) % 12 + 12 * (match[4] in "pP") if match[4] else int(match[1])
    return (3600 * hour + 60 * int(match[2]) + float((match[3] or "0").replace(",", "."))) / 3600`;

const CATEGORY = `class _Category:
    """Reads a cell as one of the labels, as "" for a rare or unseen one, or as None where it is missing."""

    def __init__(self, labels, cased=(), typed=()):
        self.levels = {label: level for level, label in enumerate(labels)}
        self.folded = {_fold(label): label for label in labels if label not in cased}
        self.typed = dict(typed)

    def __call__(self, value):
        text = str(value).strip()
        if text in self.levels and value is not None:
            return text
        if value is None or _is_missing(text):
            return None
        if not isinstance(value, str) and text.lower() in self.typed:
            return self.typed[text.lower()]
        return self.folded.get(_fold(text), "")`;

function readerOf(feature: Feature): string {
  if (feature.type === 'number' && feature.isClock) return '_hours';
  if (feature.type !== 'category') return `_${feature.type}`;
  const { levels } = feature;
  const keyOf = mergeKeyFor(levels);
  const cased = levels.filter((label) => keyOf(label.toLowerCase()) !== keyOf(label.toUpperCase()));
  const typed = typedSpellings(feature).flatMap((spellings, level) =>
    spellings.map((spelling) => `${pythonString(spelling)}: ${pythonString(levels[level])}`),
  );
  const parts = [
    `[${levels.map(pythonString).join(', ')}]`,
    ...(cased.length > 0 ? [`cased={${cased.map(pythonString).join(', ')}}`] : []),
    ...(typed.length > 0 ? [`typed={${typed.join(', ')}}`] : []),
  ];
  return `_Category(${parts.join(', ')})`;
}

/** The definitions that read these features from a row, ending in COLUMNS: each name with its reader. */
export function pythonInputs(features: Feature[]): string[] {
  const has = (type: Feature['type']) => features.some((feature) => feature.type === type);
  const columns = features.map((feature) => `    ${pythonString(feature.name)}: ${readerOf(feature)},\n`);
  return [
    CELL,
    MISSING,
    ...(has('number') || has('date') ? [UNREADABLE] : []),
    ...(has('number') ? [NUMBER] : []),
    ...(features.some((feature) => feature.type === 'number' && feature.isClock) ? [HOURS] : []),
    ...(has('date') ? [DATE] : []),
    ...(has('category') ? [CATEGORY] : []),
    `COLUMNS = {\n${columns.join('')}}`,
  ];
}
