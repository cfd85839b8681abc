import { formatCount } from '../../src/core/numbers';
import { listOf, plural } from '../../src/core/words';
import { markdownTable } from '../report';
import { mean, measureSkill, signed, type SkillTask, skillTasks } from '../skill-tasks';
import type { Suite } from '../suite';

function attempt(task: SkillTask, threads: number) {
  const { name, own, output } = measureSkill(task, 'forest', threads);
  const { rows, settings, seconds } = output;
  const peers = task.skill;
  return {
    name,
    testRows: rows.test,
    choice: `${settings.maxFeatures} of ${output.features.length}, ${settings.minSplit}, ${settings.splitter}`,
    seconds: seconds.fit,
    skills: [own, peers.sklearn, peers.ranger, peers.sklearnTuned],
    gap: own - Math.max(peers.sklearn, peers.ranger),
  };
}

export const skill: Suite = ({ files, threads }) => {
  const results = skillTasks(files).map((task) => attempt(task, threads));
  const rows = results.map(({ name, choice, testRows, seconds, skills, gap }) => [
    name,
    choice,
    formatCount(testRows),
    seconds.toFixed(2),
    ...skills.map((value) => value.toFixed(4)),
    signed(gap),
  ]);
  const means = results[0].skills.map((_, index) => mean(results.map(({ skills }) => skills[index])).toFixed(4));
  rows.push(['mean', '', '', '', ...means, signed(mean(results.map(({ gap }) => gap)))]);
  const bestPeer = mean(results.map(({ skills }) => Math.max(...skills.slice(1))));
  const behind = results.filter(({ gap, testRows }) => gap < (testRows < 100 ? -0.05 : -0.02)).map(({ name }) => name);
  return [
    `## Skill of the default forest on ${plural(results.length, 'file')}`,
    markdownTable(
      ['file', 'features per split, min rows to split, splitter'],
      ['test rows', 'fit, s', 'Coppice', 'scikit-learn', 'ranger', 'scikit-learn tuned', 'gap'],
      rows,
    ),
    "Skill is 1 - loss / the loss of predicting the training mean, by squared error or Brier score. The peers' figures " +
      'are those recorded in tasks.json. The gap is to the better of the two default peers.',
    `The best of the three peers, picked for each file, has a mean of ${bestPeer.toFixed(4)}. ` +
      `Files with a gap below -0.02 (-0.05 under 100 test rows): ${listOf(behind) || 'none'}.`,
  ].join('\n\n');
};
