import { type FileFormat, formatOf } from '../../read/file-format';
import type { Recipe } from './recipe';
import { literal, type Subject } from './script';

/** The data file or the test file. */
export interface ScriptFile {
  path: string;
  format: FileFormat;
  sheet: Recipe['sheet'];
}

export const dataFile = ({ dataName: path, recipe }: Subject): ScriptFile => ({
  path,
  format: formatOf(path),
  sheet: recipe.sheet,
});

export const testFile = ({ experiment: { testFile: path = '' }, recipe }: Subject): ScriptFile => ({
  path,
  format: formatOf(path),
  sheet: recipe.testSheet,
});

/** Whether the file's cells are typed. A script converts them to text, and then parses them like CSV cells. */
export const isTyped = ({ format }: ScriptFile): boolean => format === 'workbook' || format === 'parquet';

export const filesOf = (subject: Subject): ScriptFile[] =>
  subject.recipe.split.by === 'file' ? [dataFile(subject), testFile(subject)] : [dataFile(subject)];

export const reads = (subject: Subject, format: FileFormat): boolean =>
  filesOf(subject).some((file) => file.format === format);

/** The comment that names the packages which only some formats need. */
export function formatNeeds(subject: Subject, packages: Partial<Record<FileFormat, string>>): string[] {
  const needed = new Set(filesOf(subject).flatMap(({ format }) => packages[format] ?? []));
  return needed.size > 0 ? [`# Reading the data also needs ${[...needed].join(' and ')}.`] : [];
}

/** The columns with decimal commas. Typed numbers in them must be converted to text with a comma too. */
export const commaColumns = ({ columns }: Recipe, inTest = false): string[] =>
  columns
    .filter(
      ({ kind, decimalComma, differsInTest }) =>
        kind === 'number' && (inTest && differsInTest ? !decimalComma : decimalComma),
    )
    .map(({ name }) => literal(name));

/** Whether the test file writes some numbers or dates otherwise. A script then has a variable `in_test_file`. */
export const filesDiffer = ({ columns }: Recipe): boolean => columns.some(({ differsInTest }) => differsInTest);

export const FILES_DIFFER_COMMENT = '# The test file writes some numbers or dates in another way.';
