import { useState } from 'preact/hooks';
import { metricInfo } from '../../../src/core/evaluate/metrics';
import type { Tuning } from '../../../src/core/experiment';
import { formatCount } from '../../../src/core/numbers';
import { settingLabels } from '../../../src/core/setting-names';
import {
  byMerit,
  type Candidate,
  countDropped,
  DROPPED_NOTE,
  formatMean,
  formatScore,
} from '../../../src/core/train/tune/choice';
import { compareValues, formatValue, keyOf } from '../../../src/core/train/tune/settings';
import type { TuneResult } from '../../../src/jobs/train/tune';
import { Button, Icon, Section } from '../../shared/components';
import { useSavedState } from '../../shared/host';

const ROWS_SHOWN = 20;

interface Column {
  label: string;
  text: (candidate: Candidate) => string;
  compare: (a: Candidate, b: Candidate) => number;
  /** Whether `compare` puts large values first. */
  falls?: boolean;
}

const FOLDS: Column = {
  label: 'Folds',
  text: ({ folds }) => formatCount(folds),
  compare: (a, b) => b.folds - a.folds,
  falls: true,
};

function columnsOf({ metric, axes, candidates }: TuneResult): Column[] {
  const { label, higherIsBetter } = metricInfo[metric];
  return [
    { label, text: (candidate) => formatMean(metric, candidate), compare: byMerit(metric), falls: higherIsBetter },
    {
      label: 'Std. error',
      text: ({ error }) => formatScore(metric, error),
      compare: (a, b) => compareValues(a.error ?? undefined, b.error ?? undefined),
    },
    ...(candidates.every(({ done }) => done) ? [] : [FOLDS]),
    ...axes.map(({ name }): Column => ({
      label: settingLabels[name],
      text: ({ settings }) => formatValue(settings[name]),
      compare: (a, b) => compareValues(a.settings[name], b.settings[name]),
    })),
    { label: 'Leaves', text: ({ leaves }) => formatCount(leaves), compare: (a, b) => a.leaves - b.leaves },
  ];
}

interface TuneTableProps {
  result: TuneResult;
  inUse: Candidate | undefined;
  locked: boolean;
  take: (candidate: Candidate, rule: Tuning['rule']) => void;
}

export function TuneTable({ result, inUse, locked, take }: TuneTableProps) {
  const [order, setOrder] = useSavedState('tune.order', { label: '', reversed: false });
  const [showsAll, setShowsAll] = useState(false);
  const columns = columnsOf(result);
  const sorted = columns.find(({ label }) => label === order.label) ?? columns[0];
  const reversed = order.reversed && sorted.label === order.label;
  const falls = reversed !== (sorted.falls ?? false);
  const rows = result.candidates
    .toSorted(byMerit(result.metric))
    .sort((a, b) => (reversed ? sorted.compare(b, a) : sorted.compare(a, b)));
  const ruleOf = ({ settings }: Candidate): Tuning['rule'] => {
    const is = (other: Candidate | null) => other && keyOf(other.settings) === keyOf(settings);
    return is(result.best) ? 'best' : is(result.simplest) ? 'one-se' : 'picked';
  };

  return (
    <Section title="Candidates" description={countDropped(result.candidates) > 0 ? DROPPED_NOTE : undefined}>
      <div class="table-scroll">
        <table class="table tune-table">
          <thead>
            <tr>
              {columns.map((column) => (
                <th scope="col" aria-sort={column === sorted ? (falls ? 'descending' : 'ascending') : undefined}>
                  <Button
                    kind="link"
                    onClick={() => setOrder({ label: column.label, reversed: column === sorted && !reversed })}
                  >
                    {column.label}
                    {column === sorted && <Icon name={falls ? 'arrow-down' : 'arrow-up'} />}
                  </Button>
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, showsAll ? undefined : ROWS_SHOWN).map((candidate) => (
              <tr
                key={keyOf(candidate.settings)}
                class={candidate.done ? '' : 'tune-unfinished'}
                aria-current={candidate === inUse}
              >
                {columns.map(({ text }) => (
                  <td>{text(candidate)}</td>
                ))}
                <td>
                  {candidate === inUse || candidate.dropped ? (
                    candidate.dropped ? (
                      'Dropped'
                    ) : (
                      'In use'
                    )
                  ) : (
                    <Button
                      kind="link"
                      disabled={locked || !candidate.done || candidate.score === null}
                      onClick={() => take(candidate, ruleOf(candidate))}
                    >
                      Use
                    </Button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > ROWS_SHOWN && (
        <p class="tune-row">
          <Button kind="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? `Show the first ${ROWS_SHOWN}` : `Show all ${formatCount(rows.length)}`}
          </Button>
        </p>
      )}
    </Section>
  );
}
