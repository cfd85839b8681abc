import { encodingName } from '../../read/encoding';
import { listed, literal, type Subject, when } from '../scripts/script';

// The part of the Spark script that leads from a file to its cells, as text.

/** Where Java's charset has another name than the Encoding Standard's. */
const CHARSETS = new Map([
  ['shift_jis', 'windows-31j'],
  ['euc-kr', 'windows-949'],
  ['macintosh', 'MacRoman'],
  ['x-mac-cyrillic', 'MacCyrillic'],
]);

const charsetOf = (encoding: string | undefined) => CHARSETS.get(encodingName(encoding)) ?? encodingName(encoding);

/** Spark takes a path for a pattern. */
export const pathLiteral = (path: string): string => literal(path.replace(/[*?[\]{}]/g, '\\$&'));

const READ_CSV = `def read_csv(path, **options):
    """If no cell holds a line break and only a header is above the rows, multiLine=False reads in parallel."""
    return spark.read.csv(path, multiLine=True, escape='"', ignoreLeadingWhiteSpace=True, **options)`;

const BY_NAME = String.raw`def by_name(table):
    names = [re.sub(r"\s*[\r\n]\s*", " ", name.strip()) for name in table.columns]
    return usable_rows(table, dict(enumerate(names)))`;

export const readers = ({ recipe }: Subject): string[][] => [[READ_CSV], when(recipe.split.by === 'file', BY_NAME)];

/** Spark cannot skip lines, so the records that they hold are counted and left out. */
function skipping({ recipe: { delimiter, linesBeforeRows: above, skippedLines = [] } }: Subject): string[] {
  const hasGaps = skippedLines.length > 0;
  return [
    '# Spark numbers records, not lines, so the few lines that are no data are fetched and counted.',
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

export function reading(subject: Subject): string[] {
  const { delimiter, linesBeforeRows, skippedLines = [], rowLimit, columns } = subject.recipe;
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
    ...when(rowLimit !== null, `table = table.limit(${rowLimit})  # What follows is no data.`),
    'data = usable_rows(table, fields)',
  ];
}

export function testTable({ experiment, recipe }: Subject): string {
  const options = [
    pathLiteral(experiment.testFile ?? ''),
    `sep=${literal(recipe.testDelimiter ?? ',')}`,
    `encoding=${literal(charsetOf(experiment.testEncoding ?? experiment.encoding))}`,
    'header=True',
  ];
  return listed('table = read_csv(', options, ')');
}
