import { hasSetting } from '../../src/core/kinds';
import { formatCount, formatDecisionThreshold, formatNumber } from '../../src/core/numbers';
import { settingLabels } from '../../src/core/setting-names';
import { listOf } from '../../src/core/words';
import type { SavedFacts } from '../../src/jobs/saved/saved-views';
import { Icon, Section } from '../shared/components';

const CLASSES_NAMED = 12;

function settingRows({ settings, experiment }: SavedFacts): [string, string][] {
  const forest: [string, string][] = [
    [settingLabels.trees, formatCount(settings.trees)],
    ['Bootstrap rows', settings.bootstrap ? 'yes' : 'no'],
  ];
  const { learningRate = 0, maxLeaves = 0 } = settings;
  const boosted: [string, string][] = [
    ['Rounds', formatCount(settings.trees)],
    [settingLabels.learningRate, formatNumber(learningRate)],
    [settingLabels.maxLeaves, formatCount(maxLeaves)],
  ];
  const pruning: [string, string] = [settingLabels.ccpAlpha, formatNumber(settings.ccpAlpha)];
  return [
    ...(hasSetting(settings.kind, 'learningRate') ? boosted : []),
    ...(hasSetting(settings.kind, 'bootstrap') ? forest : []),
    [settingLabels.criterion, settings.criterion],
    ['Splitter', settings.splitter],
    [settingLabels.maxDepth, String(settings.maxDepth ?? 'none')],
    [settingLabels.minSplit, formatCount(settings.minSplit)],
    [settingLabels.minLeaf, formatCount(settings.minLeaf)],
    [settingLabels.maxFeatures, formatCount(settings.maxFeatures)],
    ...(hasSetting(settings.kind, 'ccpAlpha') ? [pruning] : []),
    ['Class weights', settings.classWeight],
    [
      'Threshold',
      typeof experiment.threshold === 'number' ? formatDecisionThreshold(experiment.threshold) : 'automatic',
    ],
    ['Seed', String(settings.seed)],
  ];
}

/** What a saved model predicts, from what, and how it was made. */
export function About(facts: SavedFacts) {
  const { target, features, holds, summary, report } = facts;
  const isNumber = target.task === 'regression';
  const rows = settingRows(facts).filter(([label]) => !isNumber || !['Class weights', 'Threshold'].includes(label));
  return (
    <div class="columns saved-about">
      <div>
        <Section title="Predicts">
          <p>
            {target.name}: {isNumber ? 'a number' : listOf(target.classes, 'or', CLASSES_NAMED)}.
          </p>
        </Section>
        <Section title="From">
          <ul class="saved-columns">
            {features.map((name) => (
              <li>{name}</li>
            ))}
          </ul>
          {holds.words.length > 0 && <p>The file holds words that several rows of {listOf(holds.words)} share.</p>}
          {holds.means.length > 0 && <p>The file holds the target's average for codes of {listOf(holds.means)}.</p>}
        </Section>
        <Section title="Settings">
          <table class="table">
            <tbody>
              {rows.map(([label, value]) => (
                <tr>
                  <th scope="row">{label}</th>
                  <td>{value}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Section>
      </div>
      <div>
        <Section title="Methods and results">
          <p>{report?.paragraph ?? 'The file holds no report that this version of Coppice can show.'}</p>
        </Section>
        {summary && summary.notices.length > 0 && (
          <Section title="Notices from training">
            {summary.notices.map(({ severity, message }) => (
              <div class={`message message-${severity}`}>
                <Icon name={severity} />
                <p>{message}</p>
              </div>
            ))}
          </Section>
        )}
      </div>
    </div>
  );
}
