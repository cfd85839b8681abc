import type { Recipe } from './recipe';
import { listed, literal, type Subject, when } from './script';
import { commaColumns, dataFile, FILES_DIFFER_COMMENT, filesDiffer, type ScriptFile, testFile } from './script-files';

// How pandas reads a workbook or a Parquet file into `raw`, which holds text under Coppice's names.

const SPELLED = `def spelled(cell, decimal):
    """A cell as a CSV file would hold it."""
    if pd.isna(cell):
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, (int, float)):
        return str(cell).removesuffix(".0").replace(".", decimal)
    return str(cell)`;

export const byFile = (inTest: string, inData: string): string => `${inTest} if in_test_file else ${inData}`;

export const beforeData = (recipe: Recipe): string[] => when(filesDiffer(recipe), 'in_test_file = False');
export const beforeTest = (recipe: Recipe): string[] =>
  when(filesDiffer(recipe), FILES_DIFFER_COMMENT, 'in_test_file = True');

export const withCommas = (recipe: Recipe): string[] => [
  listed('    with_commas = [', commaColumns(recipe), ']'),
  ...when(
    filesDiffer(recipe),
    '    if in_test_file:',
    listed('        with_commas = [', commaColumns(recipe, true), ']'),
  ),
];

export const spelling = ({ recipe }: Subject): string[][] => [
  [SPELLED],
  [
    'def as_cells(table):',
    listed(
      '    names = [',
      recipe.columns.map(({ name }) => literal(name)),
      ']',
    ),
    ...withCommas(recipe),
    String.raw`    table = table.rename(columns=lambda name: re.sub(r"\s*[\r\n]\s*", " ", str(name).strip()))`,
    '    return pd.DataFrame({',
    '        name: [spelled(cell, "," if name in with_commas else ".") for cell in table[name]] for name in names',
    '    })',
  ],
];

function opening({ path, sheet }: ScriptFile): string {
  if (!sheet)
    return `table = pq.read_table(${literal(path)}).to_pandas(ignore_metadata=True, integer_object_nulls=True)`;
  const options = [literal(path), literal(sheet.name), 'header=None', 'dtype=object', 'na_filter=False'];
  return listed('table = pd.read_excel(', options, ')');
}

const WITHOUT_BLANKS = 'table = table[(table != "").any(axis=1)]';

export const pandasFields = ({ recipe: { columns, sheet } }: Subject): string =>
  listed(
    'fields = {',
    columns.map(({ field, name }) => `${field + (sheet?.firstColumn ?? 0)}: ${literal(name)}`),
    '}',
  );

export function typedData(subject: Subject): string[] {
  const { sheet, linesBeforeRows, skippedLines = [], rowLimit } = subject.recipe;
  return [
    opening(dataFile(subject)),
    ...when(linesBeforeRows > 0, `table = table.iloc[${linesBeforeRows}:]  # From the first row of data.`),
    ...when(
      skippedLines.length > 0,
      listed('set_aside = [', skippedLines.map(String), ']  # Rows that are not data.'),
      'table = table.drop(index=[row - 1 for row in set_aside])',
    ),
    ...when(
      sheet !== undefined,
      WITHOUT_BLANKS,
      pandasFields(subject),
      'table = table[list(fields)].rename(columns=fields)',
    ),
    `raw = as_cells(table${rowLimit === null ? ')' : `.head(${rowLimit}))  # What follows is not data.`}`,
  ];
}

export function typedTest(subject: Subject): string[] {
  const sheet = subject.recipe.testSheet;
  return [
    opening(testFile(subject)),
    ...(sheet
      ? [
          `table = table.set_axis(table.iloc[${sheet.headerRow - 1}], axis=1).iloc[${sheet.firstRow - 1}:${sheet.lastRow}]`,
        ]
      : []),
    'raw = as_cells(table)',
  ];
}
