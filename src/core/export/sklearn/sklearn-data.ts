import { NULL_SPELLINGS } from '../../cells/missing';
import { encodingName } from '../../read/encoding';
import { beforeData, beforeTest, byFile, pandasFields, spelling, typedData, typedTest } from '../scripts/pandas-cells';
import {
  cellLiteral,
  columnNamed,
  DRESSING,
  listed,
  literal,
  MISSING_SPELLINGS,
  type Subject,
  when,
} from '../scripts/script';
import { dataFile, filesOf, isTyped, testFile } from '../scripts/script-files';
import {
  columnHelpers,
  type ColumnSyntax,
  dropsRepeats,
  isGrouped,
  isStratified,
  NULLS_COMMENT,
  requiredColumns,
  sharedNulls,
  typedColumn,
} from '../scripts/script-reading';

// The part of the scikit-learn script that reads the file into `train` and `test`.

/** The encodings whose Python codec differs from their name in the Encoding Standard. */
const CODECS = new Map([
  ['utf-8', 'utf-8-sig'],
  ['windows-874', 'cp874'],
  ['shift_jis', 'cp932'],
  ['euc-kr', 'cp949'],
  ['x-mac-cyrillic', 'mac_cyrillic'],
]);

const NUMBERS = String.raw`def numbers(cells, decimal=".", thousands=","):
    bare = cells.str.replace(r"${DRESSING}", "", regex=True).str.replace(thousands, "")
    bare = bare.str.replace(decimal, ".").str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    return pd.to_numeric(bare, errors="coerce").astype(float)`;

const DATES = String.raw`def dates(cells, dayfirst=False):
    """Seconds since 1970."""
    cells = cells.str.replace(r"^\s*(\d\d?)\.(\d{4})\s*$", r"\2-\1-01", regex=True)  # 03.2021 is a month
    times = pd.to_datetime(cells, format="ISO8601", utc=True, errors="coerce")
    others = pd.to_datetime(cells, format="mixed", dayfirst=dayfirst, utc=True, errors="coerce")
    return (times.where(times.notna(), others) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()`;

const HOURS = String.raw`def hours(cells):
    """14:30 and 2:30 PM are 14.5."""
    parts = cells.str.strip().str.lower().str.extract(r"^(\d+):(\d\d)(?::([\d.,]+))?\s?([ap])?")
    hour, minute, second = (parts[part].replace(",", ".", regex=True).astype(float) for part in range(3))
    hour = hour.where(parts[3].isna(), hour % 12 + 12 * parts[3].isin(["p"]))
    return (3600 * hour + 60 * minute + second.fillna(0)) / 3600`;

const LABELS = `def labels(cells, missing=("NA", *MISSING)):
    cells = cells.str.strip()
    return cells.mask(cells.isin(missing)).astype(object)`;

const MERGED = `def merged(cells):
    """Labels that differ only in case or spacing take their most common spelling."""
    keys = cells.str.lower().str.split().str.join(" ")
    return keys.map(cells.groupby(keys).agg(lambda spellings: spellings.mode()[0])).astype(object)`;

const SYNTAX: ColumnSyntax = {
  cells: (column) => `raw[${literal(column)}]`,
  readers: {
    number: { name: 'numbers', unusual: 'decimal=",", thousands="."', definition: [NUMBERS] },
    date: { name: 'dates', unusual: 'dayfirst=True', definition: [DATES] },
    label: {
      name: 'labels',
      unusual: 'MISSING',
      definition: [listed('MISSING = [', MISSING_SPELLINGS.map(literal), ']'), '', '', LABELS],
    },
  },
  merged: MERGED,
  hours: HOURS,
  without: 'def without(values, codes):\n    return values.mask(values.isin(codes))',
  list: (items) => `[${items.join(', ')}]`,
  byFile,
};

export const helpers = (subject: Subject): string[][] => [
  ...columnHelpers(subject.recipe, SYNTAX),
  ...when(filesOf(subject).some(isTyped), ...spelling(subject)),
];

export function usable(subject: Subject): string[] {
  const {
    model: { target },
    recipe,
  } = subject;
  const { classOf, columns } = recipe;
  const targetColumn = columnNamed(recipe, target.name);
  const classes = classOf.map(([cell, index]) => `${cellLiteral(cell, targetColumn)}: ${index}`);
  const required = requiredColumns(subject, { target: 'TARGET', features: '*FEATURES', column: literal });
  const complete = `rows.dropna(${required ? `subset=[${required.join(', ')}]` : ''})`;
  const nulls = sharedNulls(subject).map(({ name, level }) => `${literal(name)}: ${literal(level)}`);
  return [
    'def usable_rows(raw):',
    '    rows = pd.DataFrame({',
    ...columns.map((column) => `        ${literal(column.name)}: ${typedColumn(column, SYNTAX)},`),
    '    })',
    ...when(
      target.task === 'classification',
      '    # Each value of the target becomes its position in CLASSES. Rows with any other are left out.',
      listed('    rows[TARGET] = rows[TARGET].map({', classes, '})'),
    ),
    ...when(target.exposure !== undefined, '    rows = rows[rows[EXPOSURE] > 0]'),
    ...when(recipe.weight !== undefined, '    rows = rows[rows[WEIGHT] > 0]'),
    ...(nulls.length === 0
      ? [`    return ${complete}`]
      : [
          `    rows = ${complete}.copy()`,
          `    ${NULLS_COMMENT}`,
          listed('    nulls = [', NULL_SPELLINGS.map(literal), ']'),
          listed('    for name, level in {', nulls, '}.items():'),
          '        rows[name] = rows[name].mask(rows[name].isna() | rows[name].isin(nulls), level)',
          '    return rows',
        ]),
  ];
}

const codecOf = (encoding: string | undefined) => CODECS.get(encodingName(encoding)) ?? encodingName(encoding);

function textData(subject: Subject): string[] {
  const { recipe } = subject;
  const { path, format } = dataFile(subject);
  const opened = format === 'gzip' ? `gzip.open(${literal(path)}, "rt"` : `open(${literal(path)}`;
  const { delimiter, linesBeforeRows, skippedLines = [], rowLimit } = recipe;
  const options = [
    `sep=${literal(delimiter)}`,
    'header=None',
    'usecols=list(fields)',
    ...when(skippedLines.length > 0, `skiprows=[line - ${linesBeforeRows + 1} for line in set_aside]`),
    ...when(rowLimit !== null, `nrows=${rowLimit}`),
    '**as_text',
  ];
  return [
    pandasFields(subject),
    ...when(
      skippedLines.length > 0,
      listed('set_aside = [', skippedLines.map(String), ']  # Lines that are not data.'),
    ),
    `with ${opened}, encoding=encoding, newline="") as file:`,
    ...when(
      linesBeforeRows > 0,
      `    for _ in range(${linesBeforeRows}):  # The lines above the first row.`,
      '        file.readline()',
    ),
    listed('    raw = pd.read_csv(', ['file', ...options], ')'),
    'data = usable_rows(raw.rename(columns=fields))',
  ];
}

export const reading = (subject: Subject): string[] => [
  ...when(
    !filesOf(subject).every(isTyped),
    `encoding = ${literal(codecOf(subject.experiment.encoding))}`,
    'as_text = {"dtype": str, "keep_default_na": False, "skipinitialspace": True}',
  ),
  ...beforeData(subject.recipe),
  ...(isTyped(dataFile(subject)) ? [...typedData(subject), 'data = usable_rows(raw)'] : textData(subject)),
];

function textTest({ experiment, recipe: { testDelimiter, testTitleLines, testRowLimit } }: Subject): string[] {
  const options = [
    literal(experiment.testFile ?? ''),
    `sep=${literal(testDelimiter ?? ',')}`,
    `encoding=${experiment.testEncoding ? literal(codecOf(experiment.testEncoding)) : 'encoding'}`,
    ...when(testTitleLines !== undefined, `skiprows=${testTitleLines}`),
    ...when(testRowLimit !== undefined, `nrows=${testRowLimit}`),
    '**as_text',
  ];
  return [listed('raw = pd.read_csv(', options, ').rename(columns=str.strip)')];
}

function split(subject: Subject): string[] {
  const { experiment, recipe } = subject;
  const { split } = recipe;
  const drawn = `test_size=${experiment.testSize}, random_state=SEED`;
  const byMask = 'train, test = data[~is_test], data[is_test]';
  switch (split.by) {
    case 'none':
      return ['train = data'];
    case 'random': {
      const strata = isStratified(subject) && recipe.canStratify ? ', stratify=data[TARGET]' : '';
      return [`train, test = train_test_split(data, ${drawn}${strata})`];
    }
    case 'file':
      return [
        ...beforeTest(recipe),
        ...(isTyped(testFile(subject)) ? typedTest(subject) : textTest(subject)),
        'train, test = data, usable_rows(raw)',
      ];
    case 'group':
      return [
        `splitter = GroupShuffleSplit(n_splits=1, ${drawn})`,
        'train, test = (data.iloc[part] for part in next(splitter.split(data, groups=groups)))',
      ];
    case 'time': {
      const last = cellLiteral(split.lastTraining, columnNamed(recipe, split.column));
      return ['# The latest rows are the test rows.', `is_test = data[${literal(split.column)}] > ${last}`, byMask];
    }
    case 'marker': {
      const marks = split.marks.map((mark) => cellLiteral(mark, columnNamed(recipe, split.column)));
      return [listed(`is_test = data[${literal(split.column)}].isin([`, marks, '])'), byMask];
    }
  }
}

export function splitting(subject: Subject): string[] {
  const { recipe } = subject;
  return [
    ...when(
      isGrouped(subject),
      '# A row without a group is a group of its own.',
      `groups = pd.factorize(data[${literal(recipe.foldColumn ?? '')}])[0]`,
      'groups = np.where(groups < 0, -1 - np.arange(len(data)), groups)',
    ),
    ...split(subject),
    ...when(
      dropsRepeats(subject),
      '# Test rows that repeat a training row are left out.',
      'known = train[FEATURES].drop_duplicates()',
      'test = test[(test.merge(known, how="left", indicator="_found")["_found"] == "left_only").to_numpy()]',
    ),
  ];
}
