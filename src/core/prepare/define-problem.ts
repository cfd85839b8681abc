import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import type { Notice } from '../notice';
import { type CancelFlag, throwIfCancelled } from '../parallel';
import { shared, sharedCopy } from '../shared-arrays';
import { firstPositions, positionsWhere, valuesAt } from '../table/cells';
import { findColumn } from '../table/names';
import type { Table } from '../table/table';
import { plural, quoted } from '../words';
import { auditClasses } from './audit/classes';
import { auditLeaks } from './audit/leaks';
import { leftOutNotices } from './audit/notices';
import { repeatedIdentifierNotices } from './audit/repeated-identifiers';
import { auditRepeats, testLines, twinsOf } from './audit/repeated-rows';
import { automaticSplit } from './split/automatic-split';
import { chooseColumns } from './choose-columns';
import type { LeftOut, Problem, Sample } from './problem';
import { splitRows, splitRuleFor } from './split/split-rule';
import { readTarget, type Target } from './target/target';
import { type TestFile, testsOnTrainingRows, withTestFile } from './test-file';
import { usableRows } from './usable-rows';
import { checkExposure, withExposure } from './exposure';
import { countNotices } from './audit/count-target';
import { weightColumn, weightedNotice, weightsAt } from './weight-column';

const LEAST_TEST_ROWS = 10;

/**
 * Chooses an experiment's target, columns and rows, splits the rows, and audits the result. The `admitted` columns are
 * used even if the audit would leave them out.
 */
export function defineProblem(
  table: Table,
  settings: Experiment,
  cancelled: CancelFlag,
  testFile?: TestFile,
  admitted: readonly string[] = [],
): Problem {
  const problem = testFile
    ? withTestFile(splitTable(table, { ...settings, testSize: 0 }, admitted, cancelled), testFile, settings)
    : splitTable(table, settings, admitted, cancelled);
  throwIfCancelled(cancelled);
  const targetColumn = findColumn(problem.table, settings.target);
  problem.notices.push(
    ...(settings.dropRepeats || testsOnTrainingRows(problem, targetColumn)
      ? dropRepeats(problem)
      : auditRepeats(problem)),
    ...auditClasses(problem, targetColumn, settings),
    ...countNotices(problem, settings),
  );
  return settings.exposure === undefined ? problem : withExposure(problem, settings.exposure);
}

function splitTable(table: Table, settings: Experiment, admitted: readonly string[], cancelled: CancelFlag): Problem {
  const targetColumn = findColumn(table, settings.target);
  checkExposure(table, targetColumn, settings);
  const stated = splitRuleFor(table, targetColumn, settings);
  // If a column marks the test rows, only the training rows influence the decisions below.
  const judged =
    stated?.by === 'marker' ? positionsWhere(table.rowCount, (row) => stated.isTest[row] === 0) : undefined;
  const { target, y, unseen, sourceClasses } = readTarget(targetColumn, settings, judged);
  const weight = weightColumn(table, settings);
  const unweighted = weight ? { ...table, columns: table.columns.filter((column) => column !== weight) } : table;
  const splitRule = stated ?? automaticSplit(unweighted, target, y, settings);
  const { columns, named, findings, leftOut, warnings } = chooseColumns(
    table,
    targetColumn,
    splitRule,
    settings,
    judged,
    admitted,
  );
  const { rows, notices } = usableRows({ table, target: targetColumn, y, unseen, columns, splitRule }, settings);
  throwIfCancelled(cancelled);

  const all = {
    columns,
    rows,
    y: rows.length === y.length ? y : valuesAt(y, rows),
    ...weightsAt(table, settings, rows),
    ...(splitRule.by === 'group' && { groups: splitRule.column }),
  };
  const strata = target.task === 'classification' && settings.stratify ? all.y : null;
  const drawn = splitRows(splitRule, rows, strata, settings);
  // Rows that the user marked as test rows are never trained on, however few they are.
  const isTooFew = splitRule.by !== 'marker' && drawn.test.length > 0 && drawn.test.length < LEAST_TEST_ROWS;
  const split = isTooFew ? { train: firstPositions(rows.length), test: new Uint32Array() } : drawn;
  if (isTooFew) notices.push(tooFewNotice(drawn.test.length));
  const train = sampleAt(all, split.train);
  const test = sampleAt(all, split.test);
  requireVariety(target, train);

  // Time alone predicts a smooth series within the training period. That is not leakage if later rows are tested.
  const suspects = { ...train, columns: columns.filter((column) => column !== splitRule.column) };
  const leaks = auditLeaks(suspects, target, targetColumn, named, settings, cancelled);
  for (const [column, finding] of leaks.restating) leftOut.set(column, finding);
  train.columns = test.columns = columns.filter((column) => !leaks.restating.has(column));
  const roles: LeftOut[] = [...leftOut].map(([{ name }, { reason }]) => ({ column: name, reason }));
  if (splitRule.by === 'group' || splitRule.by === 'marker') {
    roles.push({ column: splitRule.column.name, reason: 'splits-rows' });
  }

  if (weight) {
    roles.push({ column: weight.name, reason: 'weights-rows' });
    notices.push(weightedNotice(weight, train));
  }

  // The automatic split has already checked the identifiers that it considered, so they need no warning.
  const unjudged = new Map(
    [...findings].filter(
      ([column]) => !admitted.includes(column.name) && (!splitRule.isAutomatic || named.has(column)),
    ),
  );

  return {
    table,
    testFile: null,
    target,
    sourceClasses,
    train,
    test,
    splitRule,
    leftOut: roles,
    notices: [
      ...table.notices,
      ...leftOutNotices(leftOut, settings.include),
      ...notices,
      ...leaks.notices,
      ...(splitRule.by === 'random' ? repeatedIdentifierNotices(table, unjudged, rows) : []),
      ...warnings,
    ],
  };
}

const tooFewNotice = (count: number): Notice => ({
  code: 'too-few-test-rows',
  severity: 'info',
  column: null,
  message:
    `${plural(count, 'test row')} would be too few to judge by, so every row is used for training; ` +
    'rely on the cross-validated scores.',
});

/** The sample's rows at these positions. */
export function sampleAt({ columns, rows, y, weights, exposure, groups }: Sample, positions: Uint32Array): Sample {
  const part: Sample = { columns, rows: sharedCopy(Uint32Array, positions), y: shared(Float64Array, positions.length) };
  for (let i = 0; i < positions.length; i++) {
    part.rows[i] = rows[positions[i]];
    part.y[i] = y[positions[i]];
  }
  if (groups) part.groups = groups;
  if (exposure) part.exposure = sharedCopy(Float64Array, valuesAt(exposure, positions));
  return weights ? { ...part, weights: sharedCopy(Float64Array, valuesAt(weights, positions)) } : part;
}

function requireVariety(target: Target, { y }: Sample): void {
  if (y.some((value) => value !== y[0])) return;
  const value = target.task === 'regression' ? `the value ${y[0]}` : `the class ${quoted(target.classes[y[0]])}`;
  throw new InputError(
    `With ${plural(y.length, 'training row')}, ${quoted(target.name)} has only ${value}; ` +
      'add rows, hold out fewer or choose another target.',
  );
}

/**
 * Removes the test rows that repeat a training row, which does not change the model. The comparison ignores the target;
 * otherwise the remaining rows would be those with unusual targets.
 */
function dropRepeats(problem: Problem): Notice[] {
  const { train, test, testFile } = problem;
  const twins = twinsOf(train.columns, train.rows, test.rows);
  const repeated = positionsWhere(twins.length, (position) => twins[position] >= 0);
  if (repeated.length === 0) return [];
  problem.test = sampleAt(
    test,
    positionsWhere(twins.length, (position) => twins[position] < 0),
  );
  const notice = { code: 'dropped-repeats', column: null, ...testLines(problem, repeated) };
  if (repeated.length === twins.length) {
    const every = testFile ? `Every row of ${quoted(testFile.name)}` : 'Every test row';
    const message = `${every} repeats a training row, so nothing is left to test on and there are no test scores.`;
    return [{ ...notice, severity: 'warning', message }];
  }
  const rows = plural(repeated.length, 'test row that repeats', 'test rows that repeat');
  const scores = testFile ? ` of the scores on ${quoted(testFile.name)}` : '';
  const message = `${rows} a training row ${repeated.length === 1 ? 'was' : 'were'} left out${scores}.`;
  return [{ ...notice, severity: 'info', message }];
}
