import type { ProblemSettings } from '../../experiment';
import type { Notice } from '../../notice';
import type { CancelFlag } from '../../parallel';
import type { Column } from '../../table/table';
import { quoted } from '../../words';
import type { Sample } from '../problem';
import type { Target } from '../target';
import type { Finding } from './finding';
import { lonePredictors } from './lone-predictor';
import { leaveOutFix, namesOf } from './notices';
import { restatesTarget } from './restated-target';
import { findSumCutoff } from './sum-cutoff';
import { findSum } from './sum-of-columns';

const MOST_WARNINGS = 3;

/** Columns that give the target away on the training rows: those to leave out, and warnings of the rest. */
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
  const predictors = lonePredictors(train, target.classes.length, cancelled);
  const copies = predictors.filter(
    (column) => !named.has(column) && restatesTarget(column, targetColumn, train.rows, isRegression),
  );
  const finding: Finding = { reason: 'restates-target', says: `only restates ${name}` };
  // With nothing else to learn from, a warning serves better than a refusal.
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
      ? [warning(kept, `${namesOf(kept)} each predict ${name} almost perfectly`)]
      : kept.map((column) => warning([column], `${namesOf([column])} alone predicts ${name} almost perfectly`));

  const rest = { ...train, columns: train.columns.filter((column) => !restating.has(column)) };
  // Beside a column that parts the classes alone, any small term would make a sum that does.
  const terms = isRegression ? findSum(rest) : kept.length === 0 && findSumCutoff(rest, target.classes.length);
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
