import type { Model } from '../../model/model';
import { pythonInputs } from './python-inputs';
import { pythonList, pythonString } from './python-text';
import { treeAsCode, treesAsTable } from './python-trees';
import {
  askedFeatures,
  isBoosted,
  modelInWords,
  requireLeaves,
  type ScoringModel,
  totalLeaves,
} from '../scoring-model';

/** A million leaves take about 400 MB in Python. */
const MOST_LEAVES = 1_000_000;
const READABLE_LEAVES = 256;

/** A module whose `predict(row)` scores one row, with nothing but Python's standard library. */
export function exportPython(model: ScoringModel): string {
  requireLeaves(model, 'Python', MOST_LEAVES);
  const isReadable = !isBoosted(model) && model.trees.length === 1 && totalLeaves(model) <= READABLE_LEAVES;
  const inputs = pythonInputs(model, askedFeatures(model));
  const imports = [...(isReadable ? [] : ['import json']), ...inputs.imports];
  const heading = `"""A ${modelInWords(model)}, exported by Coppice. Call predict(row)."""`;
  const blocks = [
    [heading, imports.join('\n'), constants(model).join('\n')].join('\n\n'),
    predictFunction(model),
    ...(isReadable ? [treeAsCode(model)] : treesAsTable(model, inputs.names)),
    ...inputs.definitions,
  ];
  return `${blocks.join('\n\n\n')}\n`;
}

function constants({ target, decision }: Model): string[] {
  const lines = [`TARGET = ${pythonString(target.name)}`];
  if (target.exposure) lines.push(`EXPOSURE = ${pythonString(target.exposure.name)}`);
  if (target.task === 'regression') return lines;
  lines.push(`CLASSES = ${pythonList(target.classes)}`);
  if (decision.threshold !== null) lines.push(`THRESHOLD = ${decision.threshold}`);
  else if (decision.classWeights) lines.push(`CLASS_WEIGHTS = [${decision.classWeights.join(', ')}]`);
  return lines;
}

function chosenClass({ target: { positive }, decision }: Model): string {
  if (decision.threshold !== null && positive !== null) {
    return `${positive} if probabilities[${positive}] > THRESHOLD else ${1 - positive}`;
  }
  const score = decision.classWeights ? 'probabilities[index] * CLASS_WEIGHTS[index]' : 'probabilities[index]';
  return `max(range(len(CLASSES)), key=lambda index: ${score})`;
}

function predictFunction(model: Model): string {
  const start = `def predict(row):
    """Scores a dict that has the names in COLUMNS. None, NaN and "" are missing values."""
    x = _inputs(row)`;
  if (model.target.exposure) {
    return `${start}
    if x[EXPOSURE] is None or not x[EXPOSURE] >= 0:
        raise ValueError(f"The exposure {EXPOSURE!r} must be a number, 0 or more.")
    rate = float(_score(x))
    return {"prediction": rate * x[EXPOSURE], "rate": rate}`;
  }
  if (model.target.task === 'regression') return `${start}\n    return {"prediction": float(_score(x))}`;
  return `${start}
    probabilities = [float(probability) for probability in _score(x)]
    chosen = ${chosenClass(model)}
    return {"prediction": CLASSES[chosen], "probabilities": dict(zip(CLASSES, probabilities))}`;
}
