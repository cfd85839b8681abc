import { useLayoutEffect } from 'preact/hooks';
import type { Experiment } from '../../src/core/experiment';
import { experimentKey } from '../../src/core/experiment-file';
import { choiceSentence, type KindComparison, scoreMeaning } from '../../src/core/report/kind-comparison';
import { TrainingStatus } from '../header/training-status';
import { Button } from '../shared/components';
import { findBest, getState, type OpenDocument, setState, useFileVersion } from '../shared/host';
import { useJob } from '../shared/use-job';
import type { ViewProps } from '../shared/view';
import { KindTable } from './kind-table';

interface Found {
  comparison: KindComparison;
  /** Identifies the file version and the settings that were compared. */
  basis: string;
}

const basisOf = (experiment: Experiment, version: string | undefined) =>
  `${version} ${experimentKey({ ...experiment, model: 'tree' })}`;

/** Fills the panel while the kinds of model are compared, and then opens the best. */
export function FindBest({ experiment, fileName, version, change }: OpenDocument) {
  const job = useJob('findBest', { experiment }, { keepPrevious: false });
  const comparison = job.result;
  useLayoutEffect(() => {
    if (!comparison?.best) return;
    setState('best', { comparison, basis: basisOf(experiment, version) } satisfies Found);
    change({ model: comparison.best });
  }, [comparison?.best]);
  return (
    <main class="first-training">
      <h2>Finding the best model</h2>
      <p class="muted">
        to predict {experiment.target} from {fileName}
      </p>
      <KindTable comparison={comparison} open={(model) => change({ model })} />
      <TrainingStatus job={job} />
      {!job.pending && !comparison?.best && (
        <p>
          <Button kind="link" onClick={() => change({})}>
            Choose a model and its settings yourself
          </Button>
        </p>
      )}
    </main>
  );
}

/** The finished comparison, if the panel has made one. */
export function FoundBest({ experiment, change }: Omit<ViewProps, 'summary'>) {
  const version = useFileVersion();
  const found = getState<Found>('best');
  if (!found) return null;
  if (found.basis !== basisOf(experiment, version)) {
    return (
      <p class="found-best muted">
        The data or the settings have changed since the models were compared.{' '}
        <Button kind="link" onClick={findBest}>
          Compare again
        </Button>
      </p>
    );
  }
  return (
    <div class="found-best">
      <p>{choiceSentence(found.comparison)}</p>
      <KindTable comparison={found.comparison} shown={experiment.model} open={(model) => change({ model })} />
      <p class="muted">{scoreMeaning(found.comparison)}</p>
    </div>
  );
}
