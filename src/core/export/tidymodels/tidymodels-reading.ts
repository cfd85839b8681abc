import { encodingName } from '../../read/encoding';
import { listed, literal, type Subject, when } from '../scripts/script';
import {
  commaColumns,
  dataFile,
  filesDiffer,
  filesOf,
  isTyped,
  reads,
  type ScriptFile,
  testFile,
} from '../scripts/script-files';

// The part of the tidymodels script that reads a file's cells as text.

const encodingLiteral = (encoding: string | undefined) => literal(encodingName(encoding).toUpperCase());

const readCells = ({ experiment }: Subject) => [
  `read_cells <- function(path, delim, skip = 0, set_aside = NULL, encoding = ${encodingLiteral(experiment.encoding)}, ...) {`,
  '  lines <- read_lines(path, locale = locale(encoding = encoding))',
  '  text <- paste0(lines[setdiff(seq_along(lines), c(seq_len(skip), set_aside))], "\\n", collapse = "")',
  '  read_delim(I(text), delim, col_types = cols(.default = "c"), na = character(), trim_ws = TRUE, ...)',
  '}',
];

const READ_SHEET = `read_sheet <- function(path, sheet) {
  from_a1 <- readxl::cell_limits(c(1, 1), c(NA, NA))
  readxl::read_excel(path, sheet, from_a1, col_names = FALSE, col_types = "list", .name_repair = "unique_quiet")
}`;

const SPELLED = `# Cells as a CSV file would hold them.
spelled <- function(cells, decimal = ".") {
  if (is.list(cells)) return(map_chr(cells, spelled, decimal))
  text <- if (inherits(cells, "POSIXct")) {
    # Excel stores a time of day as a date at the start of its calendar.
    sub("^(1899-12-3.|1904-01-01) ", "", format(cells, "%Y-%m-%d %H:%M:%S", tz = "UTC"))
  } else if (is.double(cells) && !is.object(cells)) {
    chartr(".", decimal, sprintf("%.15g", cells))
  } else {
    as.character(cells)
  }
  replace(text, is.na(cells), "")
}`;

const asCells = ({ recipe }: Subject) => [
  'as_cells <- function(table) {',
  listed(
    '  wanted <- c(',
    recipe.columns.map(({ name }) => literal(name)),
    ')',
  ),
  listed('  with_commas <- c(', commaColumns(recipe), ')'),
  ...when(filesDiffer(recipe), listed('  if (in_test_file) with_commas <- c(', commaColumns(recipe, true), ')')),
  String.raw`  table <- set_names(as.list(table), gsub("\\s*[\r\n]\\s*", " ", trimws(names(table))))`,
  String.raw`  imap(table[wanted], \(cells, name) spelled(cells, if (name %in% with_commas) "," else "."))`,
  '}',
];

export const readers = (subject: Subject): string[][] => [
  when(!filesOf(subject).every(isTyped), ...readCells(subject)),
  when(reads(subject, 'workbook'), READ_SHEET),
  ...when(filesOf(subject).some(isTyped), [SPELLED], asCells(subject)),
];

const opening = ({ path, sheet }: ScriptFile): string =>
  sheet
    ? `cells <- read_sheet(${literal(path)}, ${literal(sheet.name)})`
    : `cells <- arrow::read_parquet(${literal(path)})`;

function textRows({ recipe, dataName }: Subject): string[] {
  const { delimiter, linesBeforeRows, skippedLines = [], rowLimit } = recipe;
  const options = [
    literal(dataName),
    literal(delimiter),
    `skip = ${linesBeforeRows}`,
    ...when(skippedLines.length > 0, 'set_aside = set_aside'),
    'col_names = FALSE',
    ...when(rowLimit !== null, `n_max = ${rowLimit}`),
  ];
  return [listed('cells <- read_cells(', options, ')')];
}

function typedRows(subject: Subject): string[] {
  const { sheet, linesBeforeRows, skippedLines = [], rowLimit } = subject.recipe;
  const skipped = [...when(linesBeforeRows > 0, `1:${linesBeforeRows}`), ...when(skippedLines.length > 0, 'set_aside')];
  return [
    opening(dataFile(subject)),
    ...when(skipped.length > 0, `cells <- cells[-c(${skipped.join(', ')}), ]`),
    ...when(sheet !== undefined, 'cells <- filter(cells, !if_all(everything(), is.na))'),
    ...when(rowLimit !== null, `cells <- head(cells, ${rowLimit}) # What follows is not data.`),
  ];
}

export function reading(subject: Subject): string[] {
  const { sheet, skippedLines = [], columns } = subject.recipe;
  const file = dataFile(subject);
  const isNamed = file.format === 'parquet';
  const fields = columns.map(({ field, name }) => `${literal(name)} = ${field + 1 + (sheet?.firstColumn ?? 0)}`);
  const named = isNamed ? 'cells' : 'set_names(cells[fields], names(fields))';
  return [
    ...when(
      skippedLines.length > 0,
      listed('set_aside <- c(', skippedLines.map(String), ') # Lines that are not data.'),
    ),
    ...(isTyped(file) ? typedRows(subject) : textRows(subject)),
    ...when(!isNamed, listed('fields <- c(', fields, ')')),
    ...when(filesDiffer(subject.recipe), 'in_test_file <- FALSE'),
    `data <- usable_rows(${isTyped(file) ? `as_cells(${named})` : named})`,
  ];
}

export function testReading(subject: Subject): string[] {
  const file = testFile(subject);
  const { testEncoding } = subject.experiment;
  const { testDelimiter, testTitleLines, testRowLimit, testSheet: sheet } = subject.recipe;
  if (!isTyped(file)) {
    const options = [
      literal(file.path),
      literal(testDelimiter ?? ','),
      ...when(testTitleLines !== undefined, `skip = ${testTitleLines}`),
      ...when(testEncoding !== undefined, `encoding = ${encodingLiteral(testEncoding)}`),
      ...when(testRowLimit !== undefined, `n_max = ${testRowLimit}`),
    ];
    return [listed('test <- usable_rows(read_cells(', options, '))')];
  }
  return [
    opening(file),
    ...(sheet
      ? [
          `cells <- set_names(cells[${sheet.firstRow}:${sheet.lastRow}, ], map_chr(cells[${sheet.headerRow}, ], spelled))`,
        ]
      : []),
    'test <- usable_rows(as_cells(cells))',
  ];
}
