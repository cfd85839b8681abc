import type { ProblemSettings } from '../../experiment';
import type { Notice } from '../../notice';
import type { CancelFlag } from '../../parallel';
import type { Column } from '../../table/table';
import { quoted } from '../../words';
import type { Sample } from '../problem';
import type { Target } from '../target/target';
import type { Finding } from './finding';
import { type Predictor, candidateOf, lonePredictors } from './lone-predictor';
import { leaveOutFix, listOfColumns } from './notices';
import { oneHotSets } from './one-hot';
import { restatesTarget } from './restated-target';
import { sharingZeros } from './shared-zeros';
import { findSumCutoff } from './sum-cutoff';
import { findSum } from './sum-of-columns';

const MOST_WARNINGS = 3;

/** Finds leakage in the training rows. Columns that restate the target are left out, and others get a warning. */
export function auditLeaks(
  train: Sample,
  target: Target,
  targetColumn: Column,
  named: Set<Column>,
  settings: ProblemSettings,
  cancelled: CancelFlag,
): { restating: Map<Column, Finding>; notices: Notice[] } {
  const name = quoted(target.name);
  const isRegression = target.task === 'regression';
  const predicting = (candidates: Predictor[]) =>
    lonePredictors(candidates, train, target.classes.length, cancelled).map(({ columns }) => columns);
  const predictors = predicting(train.columns.map(candidateOf)).flat();
  const copies = predictors.filter(
    (column) => !named.has(column) && restatesTarget(column, targetColumn, train.rows, isRegression),
  );
  const finding: Finding = { reason: 'restates-target', says: `only restates ${name}` };
  // If every column restates the target, keep them and warn, since leaving them out would stop the training.
  const restating = new Map(copies.length < train.columns.length ? copies.map((column) => [column, finding]) : []);

  const warning = (columns: Column[], claim: string): Notice => ({
    code: 'leak',
    severity: 'warning',
    column: columns[0].name,
    message:
      `${claim}; unless ${columns.length === 1 ? 'it is' : 'they are'} known before ${name} is, ` +
      'the scores are too good to be true.',
    ...(columns.length + restating.size < train.columns.length && { fixes: [leaveOutFix(columns, settings)] }),
  });
  const kept = predictors.filter((column) => !restating.has(column));
  const notices =
    kept.length > MOST_WARNINGS
      ? [warning(kept, `${listOfColumns(kept)} each predict ${name} almost perfectly`)]
      : kept.map((column) => warning([column], `${listOfColumns([column])} alone predicts ${name} almost perfectly`));

  const without = (gone: Column[]) => ({ ...train, columns: train.columns.filter((column) => !gone.includes(column)) });
  const sets = predicting(oneHotSets(without(predictors)));
  for (const set of sets.slice(0, MOST_WARNINGS)) {
    notices.push(warning(set, `${listOfColumns(set)} spell out one category, which predicts ${name} almost perfectly`));
  }
  const zeros = sharingZeros(without([...predictors, ...sets.flat()]), target);
  if (zeros.length > 0) {
    const tells = zeros.length === 1 ? 'alone tells' : 'each tell';
    notices.push(warning(zeros, `${listOfColumns(zeros)} ${tells} whether ${name} is 0`));
  }

  const rest = without([...restating.keys()]);
  // If one column separates the classes alone, so does its sum with any small column, so sums are not tried.
  const terms = isRegression ? findSum(rest) : notices.length === 0 && findSumCutoff(rest, target.classes.length);
  if (terms) {
    const sum = terms.map(({ column, sign }) => `${sign > 0 ? '+' : '−'} ${quoted(column.name)}`).join(' ');
    const columns = terms.map(({ column }) => column);
    const [how, gives] = isRegression
      ? ['', 'gives']
      : target.classes.length > 2
        ? ['Cut-offs on ', 'give']
        : ['A cut-off on ', 'gives'];
    notices.push(warning(columns, `${how}${sum.replace(/^\+ /, '')} ${gives} ${name}`));
  }
  return { restating, notices };
}
