import { NEVER_LEVELS, NULL_SPELLINGS } from '../../cells/missing';
import { KINDS } from '../../kinds';
import { divisorOf } from '../../model/ensemble';
import type { Model } from '../../model/model';
import type { Feature } from '../../prepare/features/features';
import type { TrainedColumn } from '../../table/trained-column';
import { typedLevels } from '../python/python-inputs';
import { askedFeatures, exposureInput, isBoosted, type ScoringModel } from '../scoring-model';
import { feedsModule } from './onnx-feeds';
import {
  attribute,
  DOUBLE,
  encodeGraph,
  type Graph,
  INT64,
  type Message,
  ML_DOMAIN,
  type Port,
  STRING,
  tensor,
} from './onnx-proto';
import { asksByTurns, ensembleAttributes, missingCode, otherCode } from './onnx-trees';

/** A protobuf message must be under 2 GB, and this leaves room for the labels. */
const MOST_BYTES = 2000 * 2 ** 20;
const OUTPUTS = ['prediction', 'probabilities'];

const INPUT_WORDS = {
  number: 'A number; NaN if missing.',
  clock: 'Hours, so that 14:30 is 14.5; NaN if missing.',
  date: 'Milliseconds since 1970 in UTC; NaN if missing.',
  category: 'A label; empty if missing.',
};

/** Collects operations and constants, under names that no column has. */
class GraphBuilder {
  readonly constants: Graph['constants'] = [];
  readonly operations: Graph['operations'] = [];
  private readonly taken: Set<string>;

  constructor(features: Feature[]) {
    this.taken = new Set([...OUTPUTS, ...features.map(({ name }) => name)]);
  }

  freeName(wanted: string): string {
    while (this.taken.has(wanted)) wanted += '_';
    this.taken.add(wanted);
    return wanted;
  }

  constant(value: Message): string {
    const name = this.freeName(`constant_${this.constants.length}`);
    this.constants.push({ name, value });
    return name;
  }

  doubles(values: number[]): string {
    return this.constant(tensor.doubles(values));
  }

  apply(operator: string, inputs: string[], attributes: Message[] = [], domain?: string): string {
    const output = this.freeName(`${operator}_${this.operations.length}`);
    this.operations.push({ operator, domain, inputs, output, attributes });
    return output;
  }

  cast(input: string, type: number): string {
    return this.apply('Cast', [input], [attribute.integer('to', type)]);
  }

  output(port: Port, value: string): Port {
    this.operations.push({ operator: 'Identity', inputs: [value], output: port.name, attributes: [] });
    return port;
  }
}

const BY_COLUMN = [attribute.integer('axis', 1)];

function prepared(graph: GraphBuilder, feature: Feature, column: TrainedColumn, input: string): string {
  const { fill } = feature;
  if (feature.type !== 'category') {
    return fill === null ? input : graph.apply('Where', [graph.apply('IsNaN', [input]), graph.doubles([fill]), input]);
  }
  const missing = [...NEVER_LEVELS, ...NULL_SPELLINGS, ...(column.format?.missingCodes ?? [])];
  const codes = new Map(missing.map((label) => [label, fill === null ? missingCode(feature) : fill + 1]));
  feature.levels.forEach((label, level) => codes.set(label, level + 1));
  for (const [spelling, label] of typedLevels(feature, column)) codes.set(spelling, feature.levels.indexOf(label) + 1);
  const mapping = [
    attribute.strings('keys_strings', [...codes.keys()]),
    attribute.integers('values_int64s', [...codes.values()]),
    attribute.integer('default_int64', otherCode(feature)),
  ];
  return graph.cast(graph.apply('LabelEncoder', [input], mapping, ML_DOMAIN), DOUBLE);
}

/** The same steps as `decideClass`. */
function decided(graph: GraphBuilder, { target, decision }: Model, probabilities: string, secondAxis: string): string {
  const { classes, positive } = target;
  const { threshold, classWeights } = decision;
  const pick = (labels: string[], index: string) =>
    graph.apply('Gather', [graph.constant(tensor.strings(labels)), index]);
  if (threshold !== null && positive !== null) {
    const column = graph.apply('Gather', [probabilities, graph.constant(tensor.integers([positive]))], BY_COLUMN);
    const isAbove = graph.apply('Greater', [graph.apply('Squeeze', [column, secondAxis]), graph.doubles([threshold])]);
    return pick([classes[1 - positive], classes[positive]], graph.cast(isAbove, INT64));
  }
  const scores = classWeights ? graph.apply('Mul', [probabilities, graph.doubles(classWeights)]) : probabilities;
  return pick(classes, graph.apply('ArgMax', [scores], [...BY_COLUMN, attribute.integer('keepdims', 0)]));
}

/** The same steps as `combine`. */
function combined(graph: GraphBuilder, model: Model, sums: string): string {
  const { combination, trees, target } = model;
  const divisor = graph.doubles([divisorOf(combination, trees.length)]);
  if (!isBoosted(model)) {
    const totals =
      target.classes.length === 2
        ? graph.apply('Concat', [graph.apply('Sub', [divisor, sums]), sums], BY_COLUMN)
        : sums;
    return graph.apply('Div', [totals, divisor]);
  }
  const scores = graph.apply('Add', [graph.doubles(combination.base), graph.apply('Div', [sums, divisor])]);
  switch (combination.link) {
    case 'identity':
      return scores;
    case 'log':
      return graph.apply('Exp', [scores]);
    case 'logit':
      // The first class has the score 0.
      return graph.apply('Softmax', [graph.apply('Mul', [scores, graph.doubles([0, 1])])], BY_COLUMN);
    case 'softmax':
      return graph.apply('Softmax', [scores], BY_COLUMN);
  }
}

function outputsOf(graph: GraphBuilder, model: Model, sums: string, secondAxis: string, exposure?: string): Port[] {
  const { classes } = model.target;
  const predicted = combined(graph, model, sums);
  if (model.target.task === 'regression') {
    const port = { name: 'prediction', type: DOUBLE, description: 'The predicted value.' };
    const values = graph.apply('Squeeze', [predicted, secondAxis]);
    return [graph.output(port, exposure === undefined ? values : graph.apply('Mul', [values, exposure]))];
  }
  const description = 'One for each class, in the order of the metadata entry "classes".';
  return [
    graph.output(
      { name: 'prediction', type: STRING, description: 'The predicted class.' },
      decided(graph, model, predicted, secondAxis),
    ),
    graph.output({ name: 'probabilities', type: DOUBLE, width: classes.length, description }, predicted),
  ];
}

/**
 * The features that become inputs: the file's usable columns, and the derived features that some split uses. There is
 * always at least one, since the graph takes its row count from an input.
 */
function takenFeatures(model: Model): number[] {
  const asked = new Set(askedFeatures(model));
  const taken = model.features.flatMap(({ part, isIdle }, index) =>
    asked.has(index) || !(part || isIdle) ? index : [],
  );
  return taken.length > 0 ? taken : [0];
}

/** The model with its preparation and decision, taking one input for each column. Everything is in double precision. */
export function exportOnnx(model: ScoringModel, mostBytes = MOST_BYTES): Uint8Array {
  const { features, target, settings } = model;
  const ensemble = ensembleAttributes(model, mostBytes);
  const taken = takenFeatures(model);
  const read = taken.map((index) => features[index]).concat(exposureInput(model)?.feature ?? []);
  const graph = new GraphBuilder(read);
  const inputs = read.map((feature) => ({
    name: OUTPUTS.includes(feature.name) ? graph.freeName(feature.name) : feature.name,
    type: feature.type === 'category' ? STRING : DOUBLE,
    description: feature.part
      ? `Made from the column ${feature.part.column} by the metadata entry "feeds.py".`
      : INPUT_WORDS[feature.type === 'number' && feature.isClock ? 'clock' : feature.type],
  }));
  const secondAxis = graph.constant(tensor.integers([1]));
  const columnAt = new Map(
    taken.map((index, at) => {
      const feature = features[index];
      const column = feature.part ? feature : model.columns[index];
      return [index, graph.apply('Unsqueeze', [prepared(graph, feature, column, inputs[at].name), secondAxis])];
    }),
  );
  // No tree splits on a feature that has no input, so any column can fill its place.
  const [filler] = columnAt.values();
  const columns = features.map((_, index) => columnAt.get(index) ?? filler);
  const matrix = graph.apply('Concat', asksByTurns(model) ? [...columns, ...columns] : columns, BY_COLUMN);
  const sums = graph.apply('TreeEnsemble', [matrix], ensemble, ML_DOMAIN);
  const outputs = outputsOf(graph, model, sums, secondAxis, target.exposure && inputs.at(-1)?.name);
  return encodeGraph({
    description: `A ${KINDS[settings.kind].name} trained by Coppice.`,
    inputs,
    outputs,
    constants: graph.constants,
    operations: graph.operations,
    metadata: [
      ['target', target.name],
      ['classes', JSON.stringify(target.classes)],
      [
        'feeds.py',
        feedsModule(
          model,
          read,
          inputs.map(({ name }) => name),
        ),
      ],
    ],
  });
}
