import { isMissingSpelling } from '../../cells/missing';
import type { Experiment } from '../../experiment';
import type { Fix, Notice } from '../../notice';
import { formatPercent } from '../../numbers';
import { positionsWhere } from '../../table/cells';
import { LINES_SHOWN, linesOf } from '../../table/lines';
import type { Column } from '../../table/table';
import { listOf, quoted } from '../../words';
import { countClasses } from '../count-classes';
import type { Problem } from '../problem';

const DOMINANT_SHARE = 0.8;
const LEAST_CLASS_ROWS = 3;

/** Warnings about the classes of the training rows: one that dominates, tiny ones, and one that may mean "unknown". */
export function auditClasses(problem: Problem, column: Column, settings: Experiment): Notice[] {
  const { table, target, train, sourceClasses } = problem;
  const { classes } = target;
  if (classes.length === 0) return [];
  const counts = countClasses(train.y, classes.length);
  const notices: Notice[] = [];
  const warn = (code: string, message: string, fixes: Fix[], concerned?: string[]) => {
    const isConcerned = classes.map((label) => concerned?.includes(label) ?? false);
    const found = concerned && positionsWhere(train.y.length, (i) => isConcerned[train.y[i]], LINES_SHOWN);
    const lines = found?.length
      ? linesOf(
          table,
          found.map((i) => train.rows[i]),
        )
      : null;
    notices.push({ code, severity: 'warning', column: target.name, message, ...(lines && { lines }), fixes });
  };

  const weighted = countClasses(train.y, classes.length, train.weights);
  const largest = weighted.indexOf(Math.max(...weighted));
  const share = weighted[largest] / weighted.reduce((sum, weight) => sum + weight, 0);
  if (share > DOMINANT_SHARE && settings.classWeight !== 'balanced') {
    warn(
      'imbalance',
      `${formatPercent(share)} of the training rows are ${quoted(classes[largest])}${train.weights ? ' by weight' : ''}, ` +
        'so a model can be accurate and still miss most of the others.',
      [{ label: 'Use balanced weights', patch: { classWeight: 'balanced' } }],
    );
  }

  const small = classes.filter((_, index) => counts[index] < LEAST_CLASS_ROWS);
  if (small.length > 0) {
    const fixes: Fix[] = [];
    if (small.length > 1 && small.length < classes.length) {
      const renamed = (label: string) => settings.rename.find(({ from }) => from === label)?.to ?? label;
      const rename = sourceClasses
        .map((from) => ({ from, to: small.includes(renamed(from)) ? 'other' : renamed(from) }))
        .filter(({ from, to }) => from !== to);
      fixes.push({ label: 'Merge them as "other"', patch: { rename } });
    }
    if (column.type === 'number' && classes.length > 2) {
      fixes.push({
        label: 'Predict it as a number',
        patch: { task: 'regression', rename: [], dropClasses: [], criterion: undefined, classWeight: 'none' },
      });
    }
    warn(
      'small-classes',
      `${listOf(small.map(quoted), 'and', 5)} ${small.length === 1 ? 'has' : 'have'} under ${LEAST_CLASS_ROWS} ` +
        'training rows, too few to stratify, learn or score.',
      fixes,
      small,
    );
  }

  const unknown = classes.filter((label, index) => counts[index] > 0 && isMissingSpelling(label));
  if (unknown.length > 0) {
    warn(
      'missing-like-class',
      `${quoted(target.name)} has a class spelled ${listOf(unknown.map(quoted))}, ` +
        'which is being predicted like any other although it may mean "not known".',
      [{ label: 'Leave those rows out', patch: { dropClasses: [...settings.dropClasses, ...unknown] } }],
      unknown,
    );
  }
  return notices;
}
