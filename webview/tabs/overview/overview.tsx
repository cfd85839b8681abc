import { useRef } from 'preact/hooks';
import '../../../media/styles/overview.css';
import { chosenSentence } from '../../../src/core/evaluate/score-words';
import { scoreSentence } from '../../../src/core/explain/sentences';
import { hasManyTrees, KINDS } from '../../../src/core/kinds';
import { formatCount } from '../../../src/core/numbers';
import type { Provisional } from '../../../src/jobs/train/provisional';
import { FoundBest } from '../../best/find-best';
import { Dimmed, Icon, JobStatus, Section } from '../../shared/components';
import { useIsSavedModel } from '../../shared/host';
import { useJob } from '../../shared/use-job';
import { VerdictLine } from '../../shared/verdict-line';
import type { ControlProps } from '../../shared/view';
import { Distribution } from './distribution';
import { SplitList } from './splits';

interface OverviewProps extends ControlProps {
  provisional?: Provisional | null;
}

export function OverviewView({ experiment, summary: trained, change, provisional }: OverviewProps) {
  const isSaved = useIsSavedModel();
  const job = useJob(isSaved ? 'savedOverview' : 'overview', isSaved ? {} : trained && { experiment });
  // Keep the provisional overview until the final one arrives, so that the tab is never blank in between.
  const soFar = useRef<Provisional | null>(null);
  soFar.current = provisional ?? (job.pending ? soFar.current : null);
  const summary = soFar.current ?? trained;
  if (!summary) return null;
  const result = soFar.current?.overview ?? job.result;
  const verdict = soFar.current ? null : trained?.verdict;
  const isForest = hasManyTrees(summary.model.kind);
  const outcome = KINDS[summary.model.kind].hasRounds ? 'what this tree adds to its score' : 'its prediction';
  const counted =
    isForest && summary.settings.bootstrap ? 'rows of its bootstrap sample, including repeats' : 'training rows';
  return (
    <>
      <FoundBest experiment={experiment} change={change} />
      <JobStatus job={job} label="Summarising" />
      {result && (
        <Dimmed when={job.stale && !soFar.current} busy={job.stale || soFar.current !== null}>
          <div class="overview">
            <Section title={soFar.current ? 'What was learned so far' : 'What was learned'}>
              <div class="findings">
                {[...result.sentences, scoreSentence(summary), chosenSentence(summary.chosen, summary.model.kind)].map(
                  (sentence) => sentence && <p>{sentence}</p>,
                )}
              </div>
              {verdict && verdict.code !== 'fine' && <VerdictLine verdict={verdict} />}
            </Section>
            <Section
              title={isForest ? `The splits of tree ${formatCount(result.tree + 1)}` : 'The splits'}
              description={`Follow the conditions that are true for a row to reach ${outcome}. Counts are ${counted}.`}
            >
              <SplitList tree={result.splits} />
              <ul class="cautions" aria-label="Cautions">
                {result.cautions.map(({ severity, message }) => (
                  <li class={`message message-${severity}`}>
                    <Icon name={severity} />
                    <p>{message}</p>
                  </li>
                ))}
              </ul>
            </Section>
            {result.distribution && <Distribution target={result.splits.target} distribution={result.distribution} />}
          </div>
        </Dimmed>
      )}
    </>
  );
}
