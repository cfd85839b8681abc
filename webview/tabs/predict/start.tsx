import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Experiment } from '../../../src/core/experiment';
import { JobStatus, NumberField, Segmented } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { useCursorRow } from '../../shared/selection';
import { useJob } from '../../shared/use-job';
import { placeName, placeWord } from '../../shared/file-rows';

/** Null starts from typical values. With neither `row` nor `line`, the job picks a row. */
type Place = { row?: number; line?: number } | null;

const STARTS = [
  { value: false, label: 'Typical values' },
  { value: true, label: 'A row of the file' },
];

const ROLES = {
  test: 'A test row',
  train: 'A training row, which the model has seen',
  leftOut: 'A row that was left out',
};

/** What the fields hold before anything is typed. `onMove` is called with each new choice. */
export function useStart(experiment: Experiment | null, onMove: () => void) {
  const [place, setPlace] = useSavedState<Place>('predict.start', null);
  const move = (to: Place) => {
    setPlace(to);
    onMove();
  };
  const cursor = useCursorRow();
  const followed = useRef(cursor);
  useLayoutEffect(() => {
    if (cursor === null || cursor === followed.current) return;
    followed.current = cursor;
    if (place) move({ row: cursor });
  }, [cursor]);
  const job = useJob('formRow', experiment && place && { experiment, ...place });
  return { place, move, cursor, job, row: place && job.result };
}

type Start = ReturnType<typeof useStart>;

export const StartChoice = ({ place, move, cursor }: Start) => (
  <Segmented
    label="Start from"
    value={place !== null}
    options={STARTS}
    onChange={(isRow) => move(isRow ? { row: cursor ?? undefined } : null)}
  />
);

export function StartRow({ place, move, job, row, target }: Start & { target: string }) {
  const line = place?.line ?? (row && !row.inTestFile ? row.line : undefined);
  return (
    <>
      <div class="predict-line">
        <NumberField label={placeWord()} min={1} value={line} onChange={(to) => move({ line: to })} />
        {row && !job.error && (
          <p class="muted">
            {row.inTestFile ? `${placeName(row.line, true)} of the test file` : ROLES[row.role]}; its {target} is{' '}
            {row.actual || 'missing'}.
          </p>
        )}
      </div>
      <JobStatus job={job} label="Reading the row" />
    </>
  );
}
