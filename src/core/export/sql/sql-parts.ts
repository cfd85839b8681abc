import { DAY } from '../../cells/dates';
import { InputError } from '../../errors';
import type { Model } from '../../model/model';
import type { Feature } from '../../prepare/features/features';
import { WEEKDAYS } from '../../prepare/features/parts/date-parts';
import type { DatePart, MeanPart } from '../../table/part';
import { listOf, quoted } from '../../words';
import type { Test } from '../branches';
import { askedFeatures, isOfText } from '../scoring-model';
import { quotient } from './sql-dates';
import { sqlDouble, type SqlSyntax } from './sql-dialects';
import { levelCondition, orderedCondition, type SqlInput } from './sql-inputs';
import type { SqlSteps } from './sql-text';

/** A feature that the query derives from one of its inputs. */
export interface SqlPart extends Pick<SqlInput, 'steps' | 'value' | 'alias' | 'condition'> {
  join?: string;
}

/** The columns whose words or length the trees ask about. */
export function askedTexts(model: Model): string[] {
  const parts = askedFeatures(model).flatMap((index) => model.features[index].part ?? []);
  return [...new Set(parts.filter(isOfText).map(({ column }) => column))];
}

export function refuseTexts(model: Model): void {
  const texts = askedTexts(model);
  if (texts.length === 0) return;
  throw new InputError(
    `SQL cannot cut the text of ${listOf(texts.map(quoted), 'and')} into words as the model does; ` +
      `export it to Python or ONNX, or train it without ${texts.length === 1 ? 'that column' : 'those columns'}.`,
  );
}

const modulo = (value: string, by: number) => `(${value} % ${by} + ${by}) % ${by}`;

/** Mirrors `daysSince1970` in reverse: years start in March, and the calendar repeats every 400 years. */
function datePart(kind: DatePart, time: string, syntax: SqlSyntax): Pick<SqlPart, 'steps' | 'value'> {
  const [clock, days, cycle, year, day] = ['clock', 'days', 'cycle', 'year', 'day'].map((name) => `${time}_${name}`);
  const whole = `CAST(${time} AS BIGINT)`;
  const leapDays = `${quotient(cycle, 1460)} - ${quotient(cycle, 36524)} + ${quotient(cycle, 146096)}`;
  const steps: SqlSteps = [
    { [clock]: modulo(whole, DAY) },
    { [days]: `(${whole} - ${clock}) / ${DAY}` },
    { [cycle]: `(${days} + 719468) % 146097` },
    { [year]: quotient(`(${cycle} - (${leapDays}))`, 365) },
    { [day]: `${cycle} - 365 * ${year} - ${quotient(year, 4)} + ${quotient(year, 100)}` },
  ];
  const isLeap = `${year} % 4 = 0 AND (${year} % 100 > 0 OR ${year} = 0)`;
  switch (kind) {
    case 'time-of-day':
      return { steps: steps.slice(0, 1), value: `CAST(${clock} AS ${syntax.doubleType}) / ${DAY / 24}` };
    case 'weekday': {
      const names = WEEKDAYS.map((name, index) => `WHEN ${index} THEN '${name}'`);
      return { steps: steps.slice(0, 2), value: `CASE ${modulo(`(${days} + 3)`, 7)} ${names.join(' ')} ELSE '' END` };
    }
    case 'day-of-month':
      return { steps, value: `1 + ${quotient(`((5 * ${day} + 2) % 153)`, 5)}` };
    case 'day-of-year':
      return { steps, value: `${day} + CASE WHEN ${day} >= 306 THEN -305 WHEN ${isLeap} THEN 61 ELSE 60 END` };
  }
}

/** A join finds one of thousands of levels at once, where a CASE would try them in turn. */
function meanPart({ levels, means, prior }: MeanPart, source: SqlInput, alias: string, syntax: SqlSyntax) {
  if (levels.length === 0) return { steps: [], value: sqlDouble(prior) };
  const rows = levels.flatMap((level, at) => source.literals(level).map((key) => `(${key}, ${sqlDouble(means[at])})`));
  // An engine may lower-case two labels to the same text, so GROUP BY keeps a row from joining twice.
  const table = `WITH means (code, mean) AS (VALUES\n    ${rows.join(',\n    ')}
  ) SELECT code AS ${alias}_code, MIN(mean) AS ${alias}_mean FROM means GROUP BY code`;
  return {
    steps: [],
    join: `LEFT JOIN (${table}) AS ${alias}_means ON ${alias}_code = ${source.alias}`,
    value: `CAST(COALESCE(${alias}_mean, ${sqlDouble(prior)}) AS ${syntax.doubleType})`,
  };
}

export function sqlPart(feature: Feature, index: number, source: SqlInput, syntax: SqlSyntax): SqlPart {
  const { part } = feature;
  if (!part || part.kind === 'word' || part.kind === 'length') throw new Error('Texts are refused before this.');
  const alias = `x${index + 1}_${part.kind.replaceAll('-', '_')}`;
  const labels = feature.type === 'category' ? feature.levels.map((level) => [syntax.text(level)]) : null;
  return {
    alias,
    ...(part.kind === 'mean' ? meanPart(part, source, alias, syntax) : datePart(part.kind, source.alias, syntax)),
    condition: (test: Test) => (labels ? levelCondition(alias, labels, test) : orderedCondition(alias, false, test)),
  };
}
