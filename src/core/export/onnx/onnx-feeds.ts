import type { Feature } from '../../prepare/features/features';
import { pythonInputs } from '../python/python-inputs';
import { pythonString } from '../python/python-text';
import { askedFeatures, type ScoringModel } from '../scoring-model';

/** A rare or unseen label is fed as a space. No real label is one, since labels are trimmed. */
const FEEDS = `def feeds(rows):
    """The model's inputs for some dicts, such as the rows of csv.DictReader: a list of values under each name."""
    inputs = {name: [] for name in INPUTS}
    for row in rows:
        x = _inputs(row)
        for name, (column, missing) in INPUTS.items():
            value = x.get(column)
            inputs[name].append(missing if value is None else " " if value == "" else value)
    return inputs`;

/** A Python module that makes the graph's inputs from rows, with the readers of the Python export. */
export function feedsModule(model: ScoringModel, read: Feature[], inputNames: string[]): string {
  const { imports, definitions } = pythonInputs(model, askedFeatures(model));
  const inputs = read.map(
    ({ name, type }, index) =>
      `    ${pythonString(inputNames[index])}: (${pythonString(name)}, ${type === 'category' ? '""' : 'math.nan'}),\n`,
  );
  const table = `# Each input's column, and the value that stands for a missing one.\nINPUTS = {\n${inputs.join('')}}`;
  return `${[imports.join('\n'), FEEDS, ...definitions, table].join('\n\n\n')}\n`;
}
