import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { RowSet } from '../../../src/core/train/run';
import { ROW_SET_NAMES } from '../../../src/core/evaluate/score-words';
import { isWrong } from '../../../src/core/selection/outcome';
import type { FileLine } from '../../../src/core/selection/places';
import type { RowFacts } from '../../../src/jobs/data/rows';
import { Dimmed, Fold, Icon } from '../components';
import { placeInWords } from '../file-rows';
import { cursorRow } from '../selection';
import { useJob } from '../use-job';
import type { ViewProps } from '../view';
import { actualInWords, predictedInWords, reasonsInWords, ROLE_NAMES } from './words';

/** SHAP values can take tenths of a second in a forest, so they wait for the cursor to rest. */
const REST_MS = 180;

interface CursorRowProps extends Omit<ViewProps, 'change'> {
  at: FileLine;
  rowSet: RowSet | undefined;
  /** True while the model is being replaced, when no job should run. */
  paused: boolean;
}

export function CursorRow({ experiment, summary: { classes }, at, rowSet, paused }: CursorRowProps) {
  const job = useJob('rowFacts', paused ? null : { experiment, at, rowSet });
  const facts = job.error ? null : job.result;
  const row = facts && !paused ? facts.row : null;
  useLayoutEffect(() => {
    cursorRow.set(row);
    return () => cursorRow.set(null);
  }, [row]);

  const [rested, setRested] = useState<number | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setRested(row), REST_MS);
    return () => clearTimeout(timer);
  }, [row]);
  const asked = row !== null && row === rested ? { experiment, row } : null;
  const reasons = useJob('reasons', asked, { keepPrevious: false });

  if (!facts) return null;
  const why = reasons.error ?? (reasons.result ? reasonsInWords(reasons.result) : '');
  const words = (
    <>
      <Prediction facts={facts} classes={classes} /> <span class="muted">{why}</span>
    </>
  );
  return (
    <div class="row-facts">
      <Dimmed when={job.stale}>
        <Fold line={words} opens="up">
          {words}
        </Fold>
      </Dimmed>
    </div>
  );
}

function Prediction({ facts, classes }: { facts: RowFacts; classes: string[] }) {
  const { role, outcome, targetText, heldOut } = facts;
  const actual = (outcome && actualInWords(outcome, classes)) || targetText || 'missing';
  return (
    <>
      <span class="muted">
        {placeInWords(facts)}
        <span class="row-extra">, a {ROLE_NAMES[role]} row</span>
      </span>{' '}
      {outcome && (
        <span class={isWrong(outcome) ? 'row-wrong' : undefined}>
          {outcome.kind === 'class' && outcome.actual !== null && <Icon name={isWrong(outcome) ? 'close' : 'check'} />}
          <span class="row-extra">Predicted </span>
          <strong>{predictedInWords(outcome, classes)}</strong>, actual <strong>{actual}</strong>
        </span>
      )}{' '}
      {heldOut && (
        <span class="muted">
          {ROW_SET_NAMES[heldOut.rowSet]}: {predictedInWords(heldOut.outcome, classes)}
        </span>
      )}
    </>
  );
}
