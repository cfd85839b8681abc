import type { Feature } from '../../prepare/features/features';
import { WEEKDAYS } from '../../prepare/features/parts/date-parts';
import { UNSPACED } from '../../prepare/features/parts/words';
import { DATE_PARTS, type Part } from '../../table/part';
import { pythonList, pythonString } from './python-text';

// The derived features of src/core/prepare/features/parts in Python.

/** `wordsOf` in Python. Its `re` has no Unicode properties, so each character is first mapped to a category letter. */
export const WORDS = String.raw`def _kind(character):
    category = unicodedata.category(character)
    if re.match("[${UNSPACED}]", character):
        return "u"
    return "w" if category[0] in "LMN" else "$" if category == "Sc" else " "


def _words(text):
    """Runs of letters and digits, and currency signs. Chinese and the like give single characters and pairs."""
    text, words = unicodedata.normalize("NFC", text).lower(), set()
    for match in re.finditer(r"(u+)|w+|\$", "".join(map(_kind, text))):
        run = text[match.start() : match.end()]
        words.update([run[at : at + size] for at in range(len(run)) for size in (1, 2)] if match[1] else [run])
    return words`;

const WORD_PART = `_words = functools.lru_cache(_words)


def _contains(word):
    return lambda text: int(word in _words(text))`;

const DATE_PART = `def _moment(time):
    return datetime(1970, 1, 1) + timedelta(milliseconds=time)


def _hours(time):
    return time % 86400000 / 3600000


def _day_of_month(time):
    return math.nan if math.isnan(time) else _moment(time).day


def _day_of_year(time):
    return math.nan if math.isnan(time) else _moment(time).timetuple().tm_yday


def _weekday(time):
    return None if math.isnan(time) else ${pythonList(WEEKDAYS)}[_moment(time).weekday()]`;

const MEAN_PART = `def _mean(prior, means):
    return lambda level: means.get(level, prior)`;

const PART = `class _Part:
    """A value that is made from one of COLUMNS."""

    def __init__(self, column, make, labels=None):
        self.column, self.make = column, make
        self.levels = labels and {label: level for level, label in enumerate(labels)}`;

const MAKERS = {
  'time-of-day': '_hours',
  weekday: '_weekday',
  'day-of-month': '_day_of_month',
  'day-of-year': '_day_of_year',
  length: 'len',
};

function makerOf(part: Part, source: Feature | undefined): string {
  if (part.kind === 'word') return `_contains(${pythonString(part.word)})`;
  if (part.kind !== 'mean') return MAKERS[part.kind];
  const key = source?.type === 'category' ? pythonString : String;
  return `_mean(${part.prior}, {${part.levels.map((level, at) => `${key(level)}: ${part.means[at]}`).join(', ')}})`;
}

/** The imports and definitions for the derived features in `asked`. The last is PARTS, which maps names to makers. */
export function pythonParts(features: readonly Feature[], asked: readonly Feature[]) {
  const kinds = new Set(asked.map(({ part }) => part?.kind));
  const hasDates = DATE_PARTS.some((kind) => kinds.has(kind));
  const entries = asked.flatMap((feature) => {
    const { name, part } = feature;
    if (!part) return [];
    const source = features.find((each) => each.name === part.column);
    const labels = feature.type === 'category' ? `, ${pythonList(feature.levels)}` : '';
    return `    ${pythonString(name)}: _Part(${pythonString(part.column)}, ${makerOf(part, source)}${labels}),\n`;
  });
  return {
    imports: [
      ...(kinds.has('word') ? ['import functools'] : []),
      ...(hasDates ? ['from datetime import datetime, timedelta'] : []),
    ],
    definitions: [
      ...(hasDates ? [DATE_PART] : []),
      ...(kinds.has('word') ? [WORDS, WORD_PART] : []),
      ...(kinds.has('mean') ? [MEAN_PART] : []),
      ...(entries.length > 0 ? [PART, `PARTS = {\n${entries.join('')}}`] : ['PARTS = {}']),
    ],
  };
}
