import { normalizeName } from '../../cells/spelling-key';
import { InputError } from '../../errors';
import { rankColumn } from '../../table/ranks';
import { cellText } from '../../table/cell-text';
import { cellsOf, firstPositions } from '../../table/cells';
import type { Column } from '../../table/table';
import { listOf, quoted } from '../../words';
import { say, setting } from '../../wording';

const TEST = /^(test(ing)?|hold[ -]?out|valid(ation)?|val|true|yes|1)$/;
const TRAINING = /^(train(ing)?|false|no|0)$/;
const YES_OR_NO = /^(true|yes|1|false|no|0)$/;
const MOST_VALUES = 1000;

/** For each row of the table, 1 if the column marks it as a test row. A blank marks a training row. */
export function markedRows(column: Column, testValue: string | undefined): Uint8Array {
  const name = quoted(column.name);
  const { codes, values } = rankColumn(column, firstPositions(cellsOf(column).length));
  if (values.length - 1 > MOST_VALUES) {
    throw new InputError(
      `${name} has too many values to mark the test rows; split by group or time, or choose another column.`,
    );
  }
  const labels = Array.from(values.subarray(1), (_, index) => cellText(column, codes.indexOf(index + 1)));
  const marks = labels.map(normalizeName);
  const choices = listOf(labels.map(quoted), 'or', 12) || 'a value that it holds';
  let isTest: boolean[];
  if (testValue === undefined) {
    // In a column such as is_train, yes means the opposite.
    const flipped =
      /train/i.test(column.name) && !/test/i.test(column.name) && marks.every((mark) => YES_OR_NO.test(mark));
    isTest = marks.map((mark) => TEST.test(mark) !== flipped);
    if (isTest.filter(Boolean).length !== 1 || !marks.every((mark) => TEST.test(mark) || TRAINING.test(mark))) {
      throw new InputError(
        say`It is not clear which value of ${name} marks the test rows; set ${setting('testValue')} to ${choices}.`,
      );
    }
  } else {
    isTest = marks.map((mark) => mark === normalizeName(testValue));
    if (!isTest.includes(true)) {
      throw new InputError(say`No row has ${quoted(testValue)} in ${name}; set ${setting('testValue')} to ${choices}.`);
    }
  }
  const marked = new Uint8Array(codes.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] > 0 && isTest[codes[row] - 1]) marked[row] = 1;
  if (!marked.includes(0)) {
    throw new InputError(`${name} marks every row as a test row; choose a column that leaves some to train on.`);
  }
  return marked;
}
