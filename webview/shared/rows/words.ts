import { linkWords } from '../../../src/core/explain/shap/scale-words';
import { ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import type { Reasons } from '../../../src/core/explain/shap/reasons';
import { formatCount, formatFigure, formatNumber, formatShare } from '../../../src/core/numbers';
import type { RowOutcome } from '../../../src/core/selection/outcome';
import type { RowRole } from '../../../src/core/selection/row-outcomes';
import type { RowSelection } from '../../../src/core/selection/selection';
import { classInWords, plural, quoted } from '../../../src/core/words';
import type { RowMarks } from '../../../src/jobs/data/rows';

const MOST_REASONS = 3;

export const ROLE_NAMES: Record<RowRole, string> = { train: 'training', test: 'test', leftOut: 'left-out' };

export const predictedInWords = (outcome: RowOutcome, classes: string[]): string =>
  outcome.kind === 'number'
    ? formatFigure(outcome, outcome.predicted, 5)
    : `${classes[outcome.predicted]} (${formatShare(outcome.probability, 1)})`;

export function actualInWords(outcome: RowOutcome, classes: string[]): string {
  const { actual } = outcome;
  if (actual === null) return '';
  return outcome.kind === 'number' ? formatFigure(outcome, actual, 7) : classes[actual];
}

/** The columns that moved the prediction most. A probability's changes are in percentage points. */
export function reasonsInWords({ target, output, link, contributions }: Reasons): string {
  const scale = linkWords(link)?.name;
  const size = (value: number) =>
    target.task === 'regression' || scale ? formatNumber(value, 3) : `${formatNumber(100 * value, 2)} pts`;
  const largest = Math.abs(contributions[0].value);
  const main = contributions.slice(0, MOST_REASONS).filter(({ value }) => Math.abs(value) > largest / 100);
  const subject = target.task === 'regression' ? '' : ` for ${classInWords(target.name, target.classes[output])}`;
  const words = main.map(({ name, text, value }, at) => {
    const change = `${value < 0 ? '−' : '+'}${size(Math.abs(value))}`;
    const measured = at === 0 ? (scale ? ` in the ${scale}` : '') + subject : '';
    return `${name} ${text ? `= ${text}` : 'missing'} (${change}${measured})`;
  });
  return words.length > 0 ? `Why: ${words.join(', ')}` : 'No column moves this prediction from the average.';
}

export function orderInWords(wrong: number, classes: string[]): string {
  if (classes.length === 0) return 'The largest errors first';
  return wrong > 0 ? 'The most confidently wrong first' : 'The least confident first';
}

export function selectionInWords(selection: RowSelection, { total, wrong }: RowMarks, classes: string[]): string {
  if (selection.kind === 'cell') {
    const { rowSet, actual, predicted } = selection;
    const fate = actual === predicted ? 'predicted right' : `taken for ${quoted(classes[predicted])}`;
    return `${plural(total, `${ROW_SET_NAMES[rowSet]} row`)}: ${quoted(classes[actual])} ${fate}`;
  }
  const rows = `${plural(total, 'row')} ${selection.kind === 'node' ? 'at this node' : 'selected'}`;
  return wrong > 0 && total > 1 ? `${rows}, ${formatCount(wrong)} wrong` : rows;
}
