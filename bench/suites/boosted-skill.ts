import { boostingPython } from '../../scripts/peers.js';
import { measure, peerScript } from '../processes';
import { markdownTable } from '../report';
import { markedCopy, mean, measureSkill, signed, skillTasks } from '../skill-tasks';
import type { Suite } from '../suite';

/** CatBoost takes minutes on some of the other files. */
const TIMED = ['diamonds', 'adult'];

export const boostedSkill: Suite = ({ files, threads }) => {
  const results = skillTasks(files).map((task) => {
    const { name, own, output } = measureSkill(task, 'boosted', threads);
    const best = measureSkill(task, 'best', threads);
    const { lightgbmBagged, catboost = 0 } = task.skill;
    const request = JSON.stringify({ ...task, csv: markedCopy(task.file), threads });
    const peer = TIMED.includes(name) && measure<number>(boostingPython(), peerScript('catboost_default.py'), request);
    const skills = [own, best.own, lightgbmBagged];
    const row = [
      name,
      best.output.model.kind,
      output.seconds.fit.toFixed(2),
      peer ? peer.output.toFixed(2) : '',
      ...skills.map((value) => value.toFixed(4)),
      signed(best.own - Math.max(lightgbmBagged, catboost)),
    ];
    return { skills, row };
  });
  const means = results[0].skills.map((_, index) => mean(results.map(({ skills }) => skills[index])).toFixed(4));
  return [
    '## Skill of the default boosted trees, and of the best model',
    markdownTable(
      ['file', 'best'],
      ['boosted fit, s', 'CatBoost fit, s', 'boosted', 'best', 'averaged LightGBM', 'gap'],
      [...results.map(({ row }) => row), ['mean', '', '', '', ...means, '']],
    ),
    "The peers' skills are those recorded in tasks.json. The gap is from the best model to the better of the averaged " +
      'LightGBM and CatBoost.',
  ].join('\n\n');
};
