import type { ComponentChildren } from 'preact';
import { bestAt, differingSettings } from '../../src/core/compare/differences';
import type { Contender, Scorecard } from '../../src/core/compare/scorecard';
import { formatMetric, metricInfo, metricsIn, metricValue } from '../../src/core/evaluate/metrics';
import { ROW_SET_NAMES } from '../../src/core/evaluate/score-words';
import { formatCount } from '../../src/core/numbers';
import { plural } from '../../src/core/words';
import { Section, Swatch } from '../shared/components';
import { capitalised } from '../tabs/evaluate/words';
import { contenderColor, contenderLetter } from './comparison-charts';

export interface Compared {
  contenders: Contender[];
}

export const Tag = ({ index }: { index: number }) => (
  <strong class="comparison-tag">
    <Swatch color={contenderColor(index)} />
    {contenderLetter(index)}
  </strong>
);

function SideBySide({ contenders, children }: Compared & { children: ComponentChildren }) {
  return (
    <div class="table-scroll">
      <table class="table comparison-table">
        <thead>
          <tr>
            <td />
            {contenders.map(({ name }, index) => (
              <th scope="col" title={name}>
                <Tag index={index} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** Where the comparison is not fair, no score is marked as the best. */
export function ScoreTable({ contenders, isFair }: Compared & { isFair: boolean }) {
  const cards = contenders.map(({ card }) => card);
  const names = [...new Set(cards.flatMap(({ metrics }) => metricsIn(metrics)))];
  const fact = (label: string, text: (card: Scorecard) => string) => (
    <tr class="muted">
      <th scope="row">{label}</th>
      {cards.map((card) => (
        <td>{text(card)}</td>
      ))}
    </tr>
  );
  const baseline = ({ baseline }: Scorecard) => {
    const [name] = metricsIn(baseline);
    return formatMetric(name, metricValue(baseline, name));
  };
  const guessed = [...new Set(cards.map(({ baseline }) => metricInfo[metricsIn(baseline)[0]].label))].join(' or ');
  return (
    <Section title="Scores" description={isFair && 'All on the same rows. The best of each measure is in bold.'}>
      <SideBySide contenders={contenders}>
        {names.map((name) => (
          <tr>
            <th scope="row" title={metricInfo[name].explanation} tabIndex={0}>
              {metricInfo[name].label}
            </th>
            {bestAt(cards, name).map((isBest, index) => {
              const text = formatMetric(name, metricValue(cards[index].metrics, name));
              return <td>{isBest && isFair ? <strong>{text}</strong> : text}</td>;
            })}
          </tr>
        ))}
        {fact(`${guessed} of the baseline`, baseline)}
        {fact('Scored on', ({ rowSet, metrics }) => plural(metrics.rows, `${ROW_SET_NAMES[rowSet]} row`))}
        {fact('Leaves', ({ size }) => formatCount(size.leaves))}
      </SideBySide>
    </Section>
  );
}

export function SettingsTable({ contenders }: Compared) {
  const settings = differingSettings(contenders.map(({ card }) => card));
  return (
    <Section title="Settings that differ" description={settings.length === 0 && 'None: the settings are the same.'}>
      {settings.length > 0 && (
        <SideBySide contenders={contenders}>
          {settings.map(({ name, description, values }) => (
            <tr>
              <th scope="row" title={description}>
                {capitalised(name)}
              </th>
              {values.map((value) => (
                <td>{value}</td>
              ))}
            </tr>
          ))}
        </SideBySide>
      )}
    </Section>
  );
}
