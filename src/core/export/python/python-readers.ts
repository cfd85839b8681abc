import { CLOCK } from '../../cells/clock';
import { DATE_GRAMMAR, ZONES } from '../../cells/dates';
import { NEVER_LEVELS, NULL_SPELLINGS, SPREADSHEET_ERROR } from '../../cells/missing';
import { NUMBER_PATTERNS } from '../../cells/numbers';
import { pythonList, pythonPatterns } from './python-text';

// The grammar of src/core/cells in Python, with the same patterns and tables.

export const commonReaders = (): string => String.raw`_NEVER_LABELS = ${pythonList(NEVER_LEVELS)}
_NULL_LABELS = ${pythonList(NULL_SPELLINGS)}
${pythonPatterns({ SPREADSHEET_ERROR })}


def _fold(text):
    return " ".join(unicodedata.normalize("NFKC", text).split()).lower()


def _is_missing(text):
    return text in _NEVER_LABELS or bool(_SPREADSHEET_ERROR.match(text))


def _float(value):
    try:
        return float(value)
    except (TypeError, ValueError):
        return math.nan


def _cell(row, name):
    if name in row:
        return row[name]
    for key in row.keys():
        if _fold(str(key).lstrip("\ufeff").strip('"')) == _fold(name):
            return row[key]
    raise KeyError(f"The row lacks the column {name!r}; pass None where its value is missing.")


def _read(row, name):
    try:
        return COLUMNS[name](_cell(row, name))
    except ValueError as error:
        raise ValueError(f"Column {name!r}: {error}") from None


def _inputs(row):
    x = {name: _read(row, name) for name in COLUMNS}
    return {**x, **{name: part.make(x[part.column]) for name, part in PARTS.items()}}`;

export const TEXT_READER = `class _Text:
    """Reads a cell as it is written, or as "" where it is missing. A number is read as the code that it stands for."""

    def __init__(self, missing=(), typed=()):
        self.missing, self.typed = missing, dict(typed)

    def __call__(self, value):
        text = str(value).strip()
        if text in self.missing or text in _NULL_LABELS or _is_missing(text):
            return ""
        return text if isinstance(value, str) else self.typed.get(text, text)`;

export const ORDERED_READER = String.raw`class _Ordered:
    """Words such as NA are missing. Digits in a format that training never saw raise an error."""

    def __init__(self, missing=(), strays=(), **format):
        self.missing, self.strays = missing, strays
        vars(self).update(format)

    def __call__(self, value):
        text = str(value).strip()
        if value is None or text in self.missing or text in _NULL_LABELS or _is_missing(text):
            return math.nan
        number = self.parse(text) if isinstance(value, str) else self.convert(value)
        if math.isnan(number) and re.search(r"\d", text) and not self.is_stray(text):
            raise ValueError(f"cannot read {text!r}; write it as the training file did, or like {self.example}.")
        return number if math.isfinite(number) and number not in self.missing else math.nan

    def convert(self, value):
        return self.parse(str(value))

    def is_stray(self, text):
        return re.sub(r"\d", "9", text) in self.strays`;

export const numberReader = (): string => String.raw`${pythonPatterns(NUMBER_PATTERNS)}


def _number(text, decimal):
    """The value and the unit of a cell such as $1,200, (12) or 5 kg."""
    narrow = unicodedata.normalize("NFKC", text) if re.search("[\uff01-\uff5e]", text) else text
    match = _DRESSED.match(re.sub(r"\s{2,}", " ", narrow))
    if not match:
        entry, zero = _DEBIT_OR_CREDIT.match(text), _ACCOUNTING_ZERO.match(text)
        if entry:
            return _number(("-" if entry[2] == "D" else "+") + entry[1], decimal)
        return (0.0, zero[1] or zero[2]) if zero else (math.nan, "")
    outer, prefix, inner, digits, exponent, trailing, suffix, closing = match.groups("")
    signs = outer + inner + trailing + closing
    grouping, thousands = (_WITH_COMMA, ".") if decimal == "," else (_WITH_POINT, ",")
    if (len(signs) > 1 or signs in ("(", ")")) and signs != "()" or (prefix and suffix) or not grouping.match(digits):
        return math.nan, ""
    if thousands in digits and (exponent or not decimal):
        return math.nan, ""
    plain = re.sub(rf"[^\d{decimal or '.'}]", "", digits).replace(",", ".") + exponent.replace("−", "-")
    return _float(plain) * (1 if signs in ("", "+") else -1), prefix or suffix


class _Number(_Ordered):
    example, decimal, units, dotted_thousands = "1234", None, (), False

    def parse(self, text):
        number, unit = _number(text, self.decimal)
        return number if not unit or unit in self.units else math.nan

    def convert(self, value):
        number = _float(value)
        if self.dotted_thousands and isinstance(value, float) and 0 < abs(number) < 1000 and number not in self.missing:
            raise ValueError(f"{value} may have been written {value:.3f}, with a point between thousands; pass text or an int.")
        return number`;

export const CLOCK_READER = String.raw`${pythonPatterns({ CLOCK })}


class _Clock(_Ordered):
    """14:30 and 2:30 PM are 14.5."""

    example, may_be_minutes = "14:30", False

    def parse(self, text):
        match = _CLOCK.match(text)
        if not match or (match[4] and int(match[1]) > 12) or (match[3] and self.may_be_minutes):
            return math.nan
        hour = int(match[1]) % 12 + 12 * (match[4] in "pP") if match[4] else int(match[1])
        return (3600 * hour + 60 * int(match[2]) + float((match[3] or "0").replace(",", "."))) / 3600`;

export const dateReader = (): string => String.raw`${pythonPatterns(DATE_GRAMMAR.patterns)}
_MONTHS = ${pythonList(DATE_GRAMMAR.months.map((names) => names.join(' ')))}
_ZONES = ${JSON.stringify(ZONES)}


def _midnight(year, month, day):
    year = int(year) + (0 if len(year) > 2 else 2000 if int(year) < 69 else 1900)
    try:
        return 86400000 * (date(year, int(month), int(day)) - date(1970, 1, 1)).days if year >= 1000 else math.nan
    except ValueError:
        return math.nan


def _time_of_day(hours, minutes, seconds, half, zone, sign, zone_hours, zone_minutes):
    hour, second = int(hours), float((seconds or "0").replace(",", "."))
    if hour > (12 if half else 24) or int(minutes) > 59 or second >= 61:
        return math.nan
    if half:
        hour = hour % 12 + 12 * (half[0] in "pP")
    ahead = _ZONES[(zone or "Z").upper()]
    if sign:
        ahead = (60 * int(zone_hours) + int(zone_minutes or 0)) * (1 if sign == "+" else -1)
    return 60000 * (60 * hour + int(minutes) - ahead) + math.floor(1000 * second + 0.5)


def _day(text, order):
    match = _YEAR_LAST.match(text)
    if match:
        first, separator, second, year = match.groups()
        if separator == "." and len(year) == 2 and len(second) == 1:
            return math.nan
        days = {"dmy": _midnight(year, second, first), "mdy": _midnight(year, first, second)}
        possible = {day for day in days.values() if not math.isnan(day)}
        return days[order] if order else possible.pop() if len(possible) == 1 else math.nan
    match = _YEAR_FIRST.match(text)
    if match:
        return _midnight(match[1], match[3], match[4])
    match = _YEAR_MONTH.match(text)
    if match:
        return _midnight(match[1], match[2], 1)
    match = _MONTH_YEAR.match(text)
    if match:
        return _midnight(match[2], match[1], 1)
    match = _NAMED.match(text)
    if not match:
        return math.nan
    before, name, dot, after, gap, year = match.groups()
    if (before and after) or (not (before or after) and len(year) == 2 and (gap or dot) not in ("-", "/", ".")):
        return math.nan
    month = next((at + 1 for at, names in enumerate(_MONTHS) if f" {name.lower()}" in f" {names}"), 0)
    return _midnight(year, month, before or after or 1)


def _date(text, order=None):
    """Milliseconds since 1970. A time without a zone is UTC."""
    text = _YEAR_AFTER_TIME.sub(r"\1 \2 \4 \3", text)
    time = _TIME.search(text)
    return _day(text[: time.start()], order) + _time_of_day(*time.groups()) if time else _day(text, order)


class _Date(_Ordered):
    example, order = "2018-03-25 or 2018-03-25 14:30:00", None

    def parse(self, text):
        digits = re.fullmatch(r"([12]\d{3})(?:(\d\d)(\d\d)?)?", text)
        if digits and not self.is_stray(text):
            return _midnight(*digits.groups("1"))
        return _date(text, self.order)

    def convert(self, value):
        """A data frame holds 20180325 and 03.2018 as numbers."""
        if isinstance(value, float):
            return self.parse(f"{value:.0f}" if value.is_integer() else f"{value:.4f}")
        return self.parse(str(value))`;

export const CATEGORY_READER = `class _Category:
    """Reads a cell as one of the labels, as "" for a rare or unseen one, or as None where it is missing."""

    def __init__(self, labels, cased=(), typed=(), missing=(), nulls=(None,)):
        self.levels = {label: level for level, label in enumerate(labels)}
        cased = set(cased)
        self.folded = {_fold(label): label for label in [*missing, *labels] if label not in cased}
        self.typed, self.missing, self.nulls = dict(typed), missing, nulls
        self.numbers = {}
        for label in [*missing, *labels]:
            if math.isfinite(_float(label)):
                self.numbers.setdefault(_float(label), []).append(label)

    def __call__(self, value):
        text = str(value).strip()
        if isinstance(value, str) or (isinstance(value, int) and abs(value) > 2**53):
            label = self.spelled(text)
        elif value is None or _is_missing(text):
            return self.only(value, self.nulls)
        else:
            label = self.only(value, self.numbers.get(_float(text)) or [self.spelled(text)])
        return None if label in self.missing else label

    def spelled(self, text):
        if text in self.levels or text in self.missing:
            return text
        if _is_missing(text):
            return None
        label = self.folded.get(_fold(text)) or self.typed.get(text.lower())
        return label or (None if text in _NULL_LABELS else "")

    def only(self, value, labels):
        if len(labels) > 1:
            spellings = " or ".join(repr(label or "") for label in labels)
            raise ValueError(f"{value!r} could stand for {spellings}; pass the column as text.")
        return labels[0]`;
