import type { Experiment } from '../../../src/core/experiment';
import { type Axis, formatValue, type TunedName, type TunedValue } from '../../../src/core/train/tune/settings';
import { Checkbox, NumberField } from '../../shared/components';
import { useSavedState } from '../../shared/host';
import { settingLabels } from '../../../src/core/setting-names';
import { gridRange, type LimitedAxis, type Range } from './grid-range';

interface Grid {
  rows: (ReturnType<typeof gridRange> & { edit: (patch: Partial<Range>) => void })[];
  axes: Axis[];
}

const WORDS: Partial<Record<TunedName, [TunedValue, string][]>> = {
  maxDepth: [['none', 'No limit']],
  criterion: [
    ['gini', 'Gini'],
    ['entropy', 'Entropy'],
    ['misclassification', 'Misclassification'],
  ],
};

/** The user's grid: their edits over the ranges that suit the data. */
export function useGrid(model: Experiment['model'], space: LimitedAxis[]): Grid {
  const [edits, setEdits] = useSavedState<Record<string, Partial<Range>>>('tune.grid', {});
  const rows = space.map((axis) => {
    const key = `${model}.${axis.name}`;
    const edit = (patch: Partial<Range>) => setEdits({ ...edits, [key]: { ...edits[key], ...patch } });
    return { ...gridRange(axis, { used: key !== 'forest.maxDepth', ...edits[key] }), edit };
  });
  const used = rows.filter(({ used, values }) => used && values.length > 0);
  return { rows, axes: used.map(({ name, values }) => ({ name, values })) };
}

export function GridEditor({ grid }: { grid: Grid }) {
  return (
    <div class="tune-grid">
      {grid.rows.map(({ name, used, from, to, levels, words, values, rules, edit }) => (
        <div key={name} class="tune-axis" role="group" aria-label={settingLabels[name]}>
          <Checkbox label={settingLabels[name]} value={used} onChange={(used) => edit({ used })} />
          <div class="tune-row">
            {used && name !== 'criterion' && (
              <>
                <NumberField {...rules} required label="From" value={from} onChange={(from) => edit({ from })} />
                <NumberField {...rules} required label="To" value={to} onChange={(to) => edit({ to })} />
                <NumberField
                  required
                  label="Levels"
                  min={1}
                  max={50}
                  value={levels}
                  onChange={(levels) => edit({ levels })}
                />
              </>
            )}
            {used &&
              WORDS[name]?.map(([word, label]) => (
                <Checkbox
                  label={label}
                  value={words.includes(word)}
                  onChange={(on) => edit({ words: on ? [...words, word] : words.filter((other) => other !== word) })}
                />
              ))}
            <span class="muted">{used ? values.map(formatValue).join(' · ') : 'not tuned'}</span>
          </div>
        </div>
      ))}
    </div>
  );
}
