import { formatMetric, metricInfo, metricValue } from '../../../../src/core/evaluate/metrics';
import { headlineMetric, mostHonest, ROW_SET_NAMES } from '../../../../src/core/evaluate/score-words';
import type { Edit } from '../../../../src/core/experiment';
import { formatCount, formatExact } from '../../../../src/core/numbers';
import { type Feature, featureNotation, timeInWords } from '../../../../src/core/prepare/features/features';
import { plural } from '../../../../src/core/words';
import type { TrainResult } from '../../../../src/jobs/train/train';
import { Button, Fold, IconButton } from '../../../shared/components';
import { useJob } from '../../../shared/use-job';
import type { ViewProps } from '../../../shared/view';
import { editInWords, placeInWords } from './edits';
import type { Editing } from './use-edits';

interface EditBarProps extends Omit<ViewProps, 'change'> {
  editing: Editing;
  /** The paths of the edits that took effect; null while that is unknown. */
  applied: string[] | null;
  notated: Feature[];
  onSelect: (path: string) => void;
}

/** The edits of a tree, and its scores without and with them. */
export function EditBar({ experiment, summary, editing, applied, notated, onSelect }: EditBarProps) {
  const { edits, depth } = editing;
  // This also runs before the first edit, when the unedited model is cached and needs no fit.
  const plain = useJob('train', { experiment: { ...experiment, edits: [], maxDepth: depth } }, { keepPrevious: false });
  if (edits.length === 0) return null;
  const inWords = (edit: Edit) => {
    const feature = notated.find(({ name }) => name === edit.column);
    return editInWords(
      edit,
      (threshold) =>
        (feature && timeInWords(feature, threshold)) ?? formatExact(feature ? featureNotation(feature) : {}, threshold),
    );
  };
  const last = edits[edits.length - 1];
  const line = (
    <>
      <strong>{plural(edits.length, 'edit')}</strong>{' '}
      {plain.result && <Comparison before={plain.result} after={summary} isBrief />}{' '}
      <span class="muted">
        · {placeInWords(last.path)} {inWords(last)}
      </span>
    </>
  );
  return (
    <section class="edit-bar" aria-label="Edits">
      <Fold line={line}>
        <div class="edit-summary">
          {plain.result && <Comparison before={plain.result} after={summary} />}
          <Button kind="link" onClick={() => editing.remove('')}>
            Remove all
          </Button>
        </div>
        <ul>
          {edits.map((edit) => (
            <li key={edit.path}>
              <Button kind="link" onClick={() => onSelect(edit.path)}>
                {placeInWords(edit.path)}
              </Button>
              <span class="edit-words" title={inWords(edit)}>
                {inWords(edit)}
                {applied && !applied.includes(edit.path) && <em> (no effect on this tree)</em>}
              </span>
              <IconButton
                icon="close"
                label={`Remove the edit: ${inWords(edit)}`}
                onClick={() => editing.remove(edit.path)}
              />
            </li>
          ))}
        </ul>
      </Fold>
      <Button kind="link" onClick={editing.undo}>
        Undo
      </Button>
    </section>
  );
}

function Comparison({ before, after, isBrief }: { before: TrainResult; after: TrainResult; isBrief?: boolean }) {
  const metric = headlineMetric(after.metrics.train);
  const honest = mostHonest(after.metrics);
  const changes = [...new Set(isBrief ? [honest] : (['train', honest] as const))].map((rows) => {
    const score = ({ metrics: { [rows]: metrics } }: TrainResult) =>
      formatMetric(metric, metrics && metricValue(metrics, metric));
    return [ROW_SET_NAMES[rows], score(before), score(after)];
  });
  if (!isBrief) changes.push(['leaves', formatCount(before.model.leaves), formatCount(after.model.leaves)]);
  const hint = `${metricInfo[metric].label} without and with the edits. Editing until the test score rises makes it too optimistic.`;
  return (
    <>
      {changes.map(([name, from, to]) => (
        <span class="edit-change" title={hint}>
          <span class="muted">{name}</span> {from} → <strong>{to}</strong>
        </span>
      ))}
    </>
  );
}
