import { encodingName } from '../../read/encoding';
import { spelling, typedData, typedTest, withCommas } from '../scripts/pandas-cells';
import { listed, literal, type Subject, when } from '../scripts/script';
import { dataFile, filesOf, isTyped, reads, testFile } from '../scripts/script-files';

// The part of the Spark script that reads a file's cells as text.

/** The encodings whose Java name differs from their name in the Encoding Standard. */
const CHARSETS = new Map([
  ['shift_jis', 'windows-31j'],
  ['euc-kr', 'windows-949'],
  ['macintosh', 'MacRoman'],
  ['x-mac-cyrillic', 'MacCyrillic'],
]);

const charsetOf = (encoding: string | undefined) => CHARSETS.get(encodingName(encoding)) ?? encodingName(encoding);

/** Spark treats a path as a glob, so its special characters are escaped. */
const pathLiteral = (path: string): string => literal(path.replace(/[*?[\]{}]/g, '\\$&'));

const READ_CSV = `def read_csv(path, **options):
    """If no cell holds a line break and only a header is above the rows, multiLine=False reads in parallel."""
    return spark.read.csv(path, multiLine=True, escape='"', ignoreLeadingWhiteSpace=True, **options)`;

const FROM_PANDAS = `def from_pandas(raw):
    """Spark reads no workbooks. A sheet is small, so pandas reads it on the driver."""
    schema = ", ".join(f"_{field} string" for field in range(raw.shape[1]))
    return usable_rows(spark.createDataFrame(raw.values.tolist(), schema), dict(enumerate(raw.columns)))`;

const readParquet = ({ recipe }: Subject) => [
  'def read_parquet(path):',
  '    """Spark takes times in nanoseconds only as whole numbers, and writes booleans in lower case."""',
  '    spark.conf.set("spark.sql.legacy.parquet.nanosAsLong", True)',
  listed(
    '    times = [',
    recipe.columns.filter(({ kind }) => kind === 'date').map(({ name }) => literal(name)),
    ']',
  ),
  ...withCommas(recipe),
  '    table = spark.read.parquet(path)',
  '    kinds = table.dtypes',
  '    table = table.toDF(*(f"_{field}" for field in range(len(kinds))))',
  '    for field, (name, kind) in enumerate(kinds):',
  '        if kind == "boolean":',
  '            table = table.withColumn(f"_{field}", F.upper(f"_{field}"))',
  '        elif kind == "bigint" and tidy(name) in times:',
  '            table = table.withColumn(f"_{field}", F.expr(f"timestamp_micros(_{field} div 1000)"))',
  '        elif kind != "string" and tidy(name) in with_commas:',
  '            table = table.withColumn(f"_{field}", F.translate(f"_{field}", ".", ","))',
  '    return table.toDF(*(name for name, _ in kinds))',
];

const BY_NAME = String.raw`def tidy(name):
    return re.sub(r"\s*[\r\n]\s*", " ", name.strip())


def by_name(table):
    return usable_rows(table, dict(enumerate(map(tidy, table.columns))))`;

export function readers(subject: Subject): string[][] {
  const hasTextTest = subject.recipe.split.by === 'file' && !isTyped(testFile(subject));
  return [
    when(!filesOf(subject).every(isTyped), READ_CSV),
    ...when(reads(subject, 'workbook'), ...spelling(subject), [FROM_PANDAS]),
    when(reads(subject, 'parquet'), ...readParquet(subject)),
    when(reads(subject, 'parquet') || hasTextTest, BY_NAME),
  ];
}

/** Spark cannot skip lines, so the records that they hold are counted and left out. */
function skipping({ recipe: { delimiter, linesBeforeRows: above, skippedLines = [] } }: Subject): string[] {
  const hasGaps = skippedLines.length > 0;
  return [
    '# Spark numbers records, not lines, so the few lines that are not data are fetched and counted.',
    ...when(hasGaps, listed('set_aside = [', skippedLines.map(String), ']')),
    String.raw`lines = spark.read.text(DATA, lineSep="\n").coalesce(1)`,
    hasGaps
      ? `lines = lines.where((F.monotonically_increasing_id() + 1).isin([*range(1, ${above + 1}), *set_aside]))`
      : `lines = lines.limit(${above})`,
    String.raw`lines = [line.value.replace("\0", "").strip("\r ") for line in lines.collect()]`,
    `above = sum(1 for record in csv.reader(lines[:${above}], delimiter=${literal(delimiter)}) if record)`,
    ...(hasGaps
      ? [
          `rows_before = [line - ${above + 1} - at for at, line in enumerate(set_aside) if lines[${above} + at]]`,
          'skipped = [*range(above), *(above + rows + at for at, rows in enumerate(rows_before))]',
          'table = table.where(~F.monotonically_increasing_id().isin(skipped))',
        ]
      : ['table = table.where(F.monotonically_increasing_id() >= above)']),
  ];
}

const withoutFooter = ({ recipe: { rowLimit } }: Subject): string[] =>
  when(rowLimit !== null, `table = table.limit(${rowLimit})  # What follows is not data.`);

function parquetData(subject: Subject): string[] {
  const { skippedLines = [] } = subject.recipe;
  return [
    'table = read_parquet(DATA)',
    ...when(
      skippedLines.length > 0,
      listed('set_aside = [', skippedLines.map(String), ']  # Rows that are not data.'),
      'table = table.coalesce(1).where(~(F.monotonically_increasing_id() + 1).isin(set_aside))',
    ),
    ...withoutFooter(subject),
    'data = by_name(table)',
  ];
}

function textData(subject: Subject): string[] {
  const { delimiter, linesBeforeRows, skippedLines = [], columns } = subject.recipe;
  const isPlain = linesBeforeRows <= 1 && skippedLines.length === 0;
  const options = [
    'DATA',
    `sep=${literal(delimiter)}`,
    `encoding=${literal(charsetOf(subject.experiment.encoding))}`,
    `header=${isPlain && linesBeforeRows === 1 ? 'True' : 'False'}`,
    'schema=schema',
  ];
  return [
    listed(
      'fields = {',
      columns.map(({ field, name }) => `${field}: ${literal(name)}`),
      '}',
    ),
    'schema = ", ".join(f"_{field} string" for field in range(max(fields) + 1))',
    listed('table = read_csv(', options, ')'),
    ...(isPlain ? [] : skipping(subject)),
    ...withoutFooter(subject),
    'data = usable_rows(table, fields)',
  ];
}

export function reading(subject: Subject): string[] {
  const { path, format } = dataFile(subject);
  if (format === 'workbook') return [...typedData(subject), 'data = from_pandas(raw)'];
  return [
    `DATA = ${pathLiteral(path)}  # On a cluster, a path that all machines can read.`,
    ...(format === 'parquet' ? parquetData(subject) : textData(subject)),
  ];
}

export function testReading(subject: Subject): string[] {
  const { experiment, recipe } = subject;
  const { path, format } = testFile(subject);
  if (format === 'workbook') return [...typedTest(subject), 'test = from_pandas(raw)'];
  if (format === 'parquet') return [`test = by_name(read_parquet(${pathLiteral(path)}))`];
  const options = [
    pathLiteral(path),
    `sep=${literal(recipe.testDelimiter ?? ',')}`,
    `encoding=${literal(charsetOf(experiment.testEncoding ?? experiment.encoding))}`,
    'header=True',
  ];
  const { testTitleLines, testRowLimit } = recipe;
  return [
    ...when(
      testTitleLines !== undefined,
      `# Spark cannot skip lines, so first delete the ${testTitleLines} above this file's header.`,
    ),
    listed('test = by_name(read_csv(', options, testRowLimit === undefined ? '))' : `).limit(${testRowLimit}))`),
  ];
}
