import { useLayoutEffect, useRef } from 'preact/hooks';
import '../media/styles/app.css';
import { KINDS } from '../src/core/kinds';
import { Dimmed } from './shared/components';
import { FindBest } from './best/find-best';
import { DepthPreparation } from './depth-preparation';
import { AnotherTarget } from './follow/another-target';
import { useFollowedFile } from './follow/use-followed-file';
import { FirstTraining } from './header/first-training';
import { ModelControls } from './header/model-controls';
import { Notices } from './header/notices';
import { Scores } from './header/scores';
import { SettingsSheet } from './header/settings-sheet';
import { SplitLine } from './header/split-line';
import { SampleOffer } from './header/sample-offer';
import { TrainingStatus } from './header/training-status';
import { Undo } from './header/undo';
import { type OpenDocument, useDocument, useIsSavedModel, useSavedState } from './shared/host';
import { RowBar } from './shared/rows/row-bar';
import { StaleNotice } from './shared/rows/stale-notice';
import { SavedPanel } from './saved/saved-panel';
import { Settings } from './settings/settings';
import { OverviewView } from './tabs/overview/overview';
import { TabbedViews } from './tabs/tabbed-views';
import { tabs } from './tabs/tabs';
import { Superseded, useJob, withoutSlider } from './shared/use-job';
import { useProvisional } from './shared/use-provisional';
import type { ViewProps } from './shared/view';
import { stopSearch } from './tabs/tune/search';

export function App() {
  const document = useDocument();
  if (useIsSavedModel()) return <SavedPanel />;
  if (document?.findsBest) return <FindBest {...document} />;
  return document ? <Panel {...document} /> : <p class="waiting">Choose the column to predict.</p>;
}

function Panel({ fileName, version, staleness, isLarge, experiment, change }: OpenDocument) {
  const followed = useFollowedFile({ experiment, version, change });
  const training = useJob('train', { experiment });
  const untrained = useJob('notices', training.error ? { experiment } : null, { keepPrevious: false });
  const [settingsOpen, setSettingsOpen] = useSavedState('settingsOpen', false);
  // A tuning search continues behind other tabs, but stops when the file changes or is deleted.
  useLayoutEffect(stopSearch, [version]);

  // Tabs keep the last experiment that trained, so they never run jobs on one that may still fail.
  const last = useRef<Omit<ViewProps, 'change'> | null>(null);
  const trainedVersion = useRef(version);
  if (training.result && !training.stale) {
    last.current = { experiment, summary: training.result };
    trainedVersion.current = version;
  }
  const trained = last.current;
  const summary = training.result;
  const refitting =
    training.pending &&
    JSON.stringify(experiment, withoutSlider) !== JSON.stringify(trained?.experiment, withoutSlider);
  // Tabs also wait until a changed file has trained, or their jobs would outlast Cancel and repeat its error.
  const superseded = refitting || version !== trainedVersion.current;
  // Restoring settings that trained on an earlier version of the file cannot undo a change to the file.
  const undoable = version === trainedVersion.current ? trained?.experiment : undefined;
  const stale = training.stale || staleness !== null;
  const provisional = useProvisional(training.pending && superseded ? experiment : null);
  const shown = provisional ?? summary;
  const framed = provisional ?? trained?.summary;
  const waiting = !framed && training.pending;
  const tooLarge = untrained.result?.find(({ code }) => code === 'too-large');
  const isLongWait = isLarge && experiment.sample === undefined && (refitting || (!trained && training.cancelled));

  return (
    <>
      <header class="header">
        <h1 class="visually-hidden">
          Predicting {experiment.target} in {fileName}
        </h1>
        <ModelControls
          experiment={experiment}
          summary={summary}
          change={change}
          settingsOpen={settingsOpen}
          onToggleSettings={() => setSettingsOpen(!settingsOpen)}
        />
        {shown && (
          <Dimmed when={stale && !provisional} busy={stale || provisional !== null}>
            <Scores summary={shown} />
          </Dimmed>
        )}
        {staleness && <StaleNotice staleness={staleness} />}
        {!waiting && <TrainingStatus job={training} />}
        {(tooLarge || isLongWait) && <SampleOffer change={change} refusal={tooLarge} />}
        {followed.targets && <AnotherTarget targets={followed.targets} experiment={experiment} change={change} />}
        {training.error && <Undo experiment={experiment} trained={undoable} change={change} />}
        <div class="status-line">
          {untrained.result && !tooLarge && (
            <Notices notices={[...followed.notices, ...untrained.result]} change={change} disabled={false} startsOpen />
          )}
          {shown && !training.error && !staleness && (
            <>
              <Notices
                notices={[...followed.notices, ...shown.notices]}
                change={change}
                disabled={stale && !provisional}
              />
              <SplitLine
                split={shown.split}
                testFile={shown.testFile}
                testSheet={experiment.testSheet}
                change={change}
                openSettings={() => setSettingsOpen(true)}
              />
            </>
          )}
        </div>
        {settingsOpen && (
          <SettingsSheet onClose={() => setSettingsOpen(false)}>
            <Settings experiment={experiment} summary={summary} change={change} />
          </SettingsSheet>
        )}
      </header>
      <Superseded.Provider value={superseded}>
        {framed && (
          <TabbedViews
            panes={tabs.map(({ View, ...tab }) => ({
              ...tab,
              ...(tab.id === 'depth' && KINDS[framed.model.kind].hasRounds && { label: 'Rounds' }),
              content: trained ? (
                <View {...trained} change={change} />
              ) : (
                <p class="waiting">This comes when the model is finished.</p>
              ),
              ...(tab.id === 'overview' && {
                content: (
                  <OverviewView
                    {...(trained ?? { experiment, summary: null })}
                    change={change}
                    provisional={provisional}
                  />
                ),
                isCurrent: provisional !== null,
              }),
            }))}
            stale={stale}
          />
        )}
        {trained && !training.cancelled && !training.error && <DepthPreparation experiment={trained.experiment} />}
      </Superseded.Provider>
      {trained && !staleness && !training.error && <RowBar {...trained} paused={training.stale} />}
      {waiting && <FirstTraining job={training} experiment={experiment} fileName={fileName} />}
    </>
  );
}
