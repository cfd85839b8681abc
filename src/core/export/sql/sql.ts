import { InputError } from '../../errors';
import { divisorOf, treesPerRound } from '../../model/ensemble';
import type { Model } from '../../model/model';
import { plural, quoted } from '../../words';
import {
  askedFeatures,
  exposureInput,
  isBoosted,
  modelInWords,
  roundCount,
  roundWord,
  type ScoringModel,
  sourcesOf,
  tooLarge,
} from '../scoring-model';
import { SQL_SYNTAX, type SqlDialect, sqlDouble, type SqlSyntax } from './sql-dialects';
import { SOURCE, type SqlInput, sqlInput } from './sql-inputs';
import { refuseTexts, type SqlPart, sqlPart } from './sql-parts';
import { sqlTrees } from './sql-trees';
import { either, say } from '../../wording';

export interface SqlOptions {
  /** Dots separate a schema from its table. */
  table?: string;
  dialect?: SqlDialect;
  /** Exports only this many of a forest's first trees, or of a boosted model's first rounds. */
  trees?: number;
}

/** Columns are compared in one chain, and SQLite and DuckDB refuse an expression 1,000 deep. */
const MOST_COLUMNS = 500;
/** The query compares every pair of classes, since the engines share no GREATEST function. */
const MOST_CLASSES = 200;

/**
 * One query that returns the table's columns, the prediction and each class's probability. The engines share no way to
 * drop working columns from `*`, so the distinct inputs are scored separately and joined back by value.
 */
export function exportSql(whole: ScoringModel, options: SqlOptions = {}): string {
  const rounds = roundCount(whole);
  const { table = 'data', dialect = 'standard', trees: count = rounds } = options;
  const all = plural(rounds, roundWord(whole));
  if (!Number.isInteger(count) || count < 1 || count > rounds) {
    throw new InputError(
      say`The model has ${all}; ${either({ terminal: 'give --trees', editor: 'choose' })} a whole number from 1 to ${rounds}.`,
    );
  }
  const model = { ...whole, trees: whole.trees.slice(0, count * treesPerRound(whole.combination)) };
  const part = `It is the first part of a model of ${all}, so its predictions differ from that model's.`;
  const syntax = SQL_SYNTAX[dialect];
  const source = `${tableName(table, syntax)} AS ${SOURCE}`;
  const remarks = [...(count < rounds ? [part] : []), ...syntax.advice];
  refuseTexts(model);
  const asked = askedFeatures(model);
  requireFit(model, asked.length);
  const inputAt = new Map(
    sourcesOf(model, asked).map(({ feature, column, index }) => [index, sqlInput(feature, column, index, syntax)]),
  );
  const partAt = new Map(
    asked.flatMap((index): [number, SqlPart][] => {
      const feature = model.features[index];
      const input = inputAt.get(model.features.findIndex(({ name }) => name === feature.part?.column));
      return input ? [[index, sqlPart(feature, index, input, syntax)]] : [];
    }),
  );
  const parts = [...partAt.values()];
  const exposed = exposureInput(model);
  const exposure = exposed && sqlInput(exposed.feature, exposed.column, model.features.length, syntax);
  if (exposure)
    remarks.push('The prediction is a rate times the exposure, and NULL where that is missing or negative.');
  const inputs = [...inputAt.values(), exposure].filter((input) => input !== null);
  const trees = sqlTrees(
    model,
    (test) => (partAt.get(test.feature) ?? inputAt.get(test.feature))?.condition(test) ?? 'FALSE',
  );

  const linking = model.combination.link === 'softmax' ? softmaxSteps(model, syntax) : [];
  const cells = inputs.map(({ cell, cellAlias }) => `${cell} AS ${cellAlias}`);
  const matches = inputs.map(({ cell, cellAlias }) => `scored.${cellAlias} = ${cell}`);
  return `-- A ${modelInWords(model)}, exported by Coppice for ${syntax.engines}.
-- Columns may be typed, or hold text as the training file wrote it. A number or date in another form stops the query.
${remarks.map((line) => `-- ${line}\n`).join('')}WITH coppice_cells ${syntax.step} (
  SELECT DISTINCT
    ${cells.join(',\n    ') || '1 AS every_row'}
  FROM ${source}
),
${[...readingSteps(inputs, parts, syntax), ...votingSteps(trees, inputs, parts, exposure, syntax), ...linking].join(',\n')}
SELECT
  ${[`${SOURCE}.*`, ...results(model, exposure, syntax)].join(',\n  ')}
FROM ${source}
LEFT JOIN ${linking.length > 0 ? 'coppice_softmax' : 'coppice_votes'} AS scored
  ON ${matches.join('\n  AND ') || 'TRUE'}
`;
}

const stepOf = (name: string, columns: string[], previous: string, syntax: SqlSyntax) => `${name} ${syntax.step} (
  SELECT
    ${columns.join(',\n    ')}
  FROM ${previous}
)`;

/** The steps that add working columns after the step `start`, each column only once, and the last step's name. */
function workingSteps(start: string, users: Pick<SqlInput, 'steps'>[], syntax: SqlSyntax) {
  const count = Math.max(0, ...users.map(({ steps }) => steps.length));
  const nameOf = (step: number) => (step === 0 ? start : `${start}_${step}`);
  const steps = Array.from({ length: count }, (_, step) => {
    const added = new Map(users.flatMap(({ steps }) => Object.entries(steps.at(step) ?? {})));
    const columns = [...added].map(([name, sql]) => `${sql} AS ${name}`);
    return stepOf(nameOf(step + 1), ['*', ...columns], nameOf(step), syntax);
  });
  return { steps, last: nameOf(count) };
}

/** Steps that take the cells apart. The last is coppice_inputs, which holds what the trees ask about. */
function readingSteps(inputs: SqlInput[], parts: SqlPart[], syntax: SqlSyntax): string[] {
  const cells = workingSteps('coppice_cells', inputs, syntax);
  const values = inputs.flatMap(({ cellAlias, value, alias }) => [cellAlias, `${value} AS ${alias}`]);
  const read = (name: string) => [...cells.steps, stepOf(name, values.length > 0 ? values : ['*'], cells.last, syntax)];
  if (parts.length === 0) return read('coppice_inputs');
  const { steps, last } = workingSteps('coppice_values', parts, syntax);
  const columns = [
    ...inputs.flatMap(({ cellAlias, alias }) => [cellAlias, alias]),
    ...parts.map(({ value, alias }) => `${value} AS ${alias}`),
  ];
  const joined = [last, ...parts.flatMap(({ join }) => join ?? [])].join('\n  ');
  return [...read('coppice_values'), ...steps, stepOf('coppice_inputs', columns, joined, syntax)];
}

/** Steps that each add some trees to the running votes. The last is coppice_votes, whose cells are ready to join. */
function votingSteps(
  outputs: string[][],
  inputs: SqlInput[],
  parts: SqlPart[],
  exposure: SqlInput | null,
  syntax: SqlSyntax,
): string[] {
  const count = Math.ceil(outputs[0].length / syntax.treesPerStep);
  const nameOf = (step: number) => (step === count - 1 ? 'coppice_votes' : `coppice_votes_${step + 1}`);
  return Array.from({ length: count }, (_, step) => {
    const carried = inputs.flatMap(({ alias, cellAlias }) =>
      step === count - 1 && alias !== exposure?.alias ? [cellAlias] : [cellAlias, alias],
    );
    if (step < count - 1) carried.push(...parts.map(({ alias }) => alias));
    const votes = outputs.map((trees, output) => {
      const terms = trees
        .slice(step * syntax.treesPerStep, (step + 1) * syntax.treesPerStep)
        .map((tree) => `CAST(${tree} AS ${syntax.doubleType})`);
      return `${syntax.sum(step === 0 ? terms : [`votes${output}`, ...terms])} AS votes${output}`;
    });
    return stepOf(nameOf(step), [...carried, ...votes], step === 0 ? 'coppice_inputs' : nameOf(step - 1), syntax);
  });
}

function tableName(table: string, syntax: SqlSyntax): string {
  const parts = table.split('.');
  if (parts.some((part) => part.trim() === '')) {
    throw new InputError(`${quoted(table)} is not the name of a table; give one such as data or sales.orders.`);
  }
  return parts.map(syntax.name).join('.');
}

function requireFit(model: Model, columns: number): void {
  if (columns > MOST_COLUMNS) {
    throw tooLarge(model, 'SQL', `${MOST_COLUMNS} columns and it asks about ${columns}`, 'use fewer columns');
  }
  const classCount = model.target.classes.length;
  if (classCount > MOST_CLASSES) {
    throw tooLarge(model, 'SQL', `${MOST_CLASSES} classes and it has ${classCount}`, 'export it to Python');
  }
}

/** The sum of an output's leaves, averaged and with its base, before the link. */
function scoreOf(model: Model, sum: string, output = 0): string {
  const divisor = divisorOf(model.combination, model.trees.length);
  const mean = divisor === 1 ? sum : `${sum} / ${divisor}`;
  return isBoosted(model) ? `(${sqlDouble(model.combination.base[output])} + ${mean})` : mean;
}

/** Steps that give each class its odds, and their total, so that neither is written out in every comparison. */
function softmaxSteps(model: Model, syntax: SqlSyntax): string[] {
  const outputs = [...model.combination.base.keys()];
  const odds = outputs.map((output) => `EXP(${scoreOf(model, `votes${output}`, output)}) AS odds${output}`);
  const total = `${syntax.sum(outputs.map((output) => `odds${output}`))} AS total_odds`;
  return [
    stepOf('coppice_odds', ['*', ...odds], 'coppice_votes', syntax),
    stepOf('coppice_softmax', ['*', total], 'coppice_odds', syntax),
  ];
}

/** The value or rate, or else each class's probability. */
function predicted(model: Model): string[] {
  const { classes } = model.target;
  const score = scoreOf(model, 'scored.votes0');
  switch (model.combination.link) {
    case 'log':
      return [`EXP(${score})`];
    case 'logit':
      return [`1 / (1 + EXP(${score}))`, `1 / (1 + EXP(-${score}))`];
    case 'softmax':
      return classes.map((_, index) => `scored.odds${index} / scored.total_odds`);
    case 'identity':
      if (classes.length === 2) return [scoreOf(model, `(${model.trees.length} - scored.votes0)`), score];
      return classes.length === 0 ? [score] : classes.map((_, index) => scoreOf(model, `scored.votes${index}`));
  }
}

/** The output columns. They repeat the model's arithmetic step for step, so that ties break the same way. */
function results(model: Model, exposure: SqlInput | null, syntax: SqlSyntax): string[] {
  const { classes } = model.target;
  const values = predicted(model);
  if (exposure) {
    const amount = `scored.${exposure.alias}`;
    return [`CASE WHEN ${amount} >= 0 THEN ${values[0]} * ${amount} END AS prediction`];
  }
  if (classes.length === 0) return [`${values[0]} AS prediction`];
  return [
    `${decision(model, values, classes.map(syntax.text))} AS prediction`,
    ...classes.map((label, index) => `${values[index]} AS ${syntax.name(`probability_${label}`)}`),
  ];
}

function decision({ target: { positive }, decision }: Model, probabilities: string[], labels: string[]): string {
  const { threshold, classWeights } = decision;
  if (threshold !== null && positive !== null) {
    const isPositive = `${probabilities[positive]} > ${sqlDouble(threshold)}`;
    return `CASE WHEN ${isPositive} THEN ${labels[positive]} ELSE ${labels[1 - positive]} END`;
  }
  const scores = probabilities.map((p, index) => (classWeights ? `${p} * ${sqlDouble(classWeights[index])}` : p));
  const cases = scores.slice(0, -1).map((score, index) => {
    const wins = scores.slice(index + 1).map((later) => `${score} >= ${later}`);
    return `\n    WHEN ${wins.join(' AND ')} THEN ${labels[index]}`;
  });
  return `CASE${cases.join('')}\n    ELSE ${labels.at(-1)}\n  END`;
}
