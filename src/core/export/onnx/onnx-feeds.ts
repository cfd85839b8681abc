import { pythonInputs } from '../python/python-inputs';
import { pythonString } from '../python/python-text';
import { askedFeatures, exposureInput, type ScoringModel } from '../scoring-model';

/** Labels are trimmed, so none is a space. */
const FEEDS = `def feeds(rows):
    """The model's inputs for some dicts, such as the rows of csv.DictReader: a list of values under each name."""
    inputs = {name: [] for name in INPUTS}
    for row in rows:
        for name, (column, missing) in INPUTS.items():
            value = _read(row, column) if column in COLUMNS else None
            inputs[name].append(missing if value is None else " " if value == "" else value)
    return inputs`;

/** A Python module that makes the graph's inputs from rows, with the readers of the Python export. */
export function feedsModule(model: ScoringModel, inputNames: string[]): string {
  const { imports, definitions } = pythonInputs(model, askedFeatures(model));
  const inputs = model.features
    .concat(exposureInput(model)?.feature ?? [])
    .map(
      ({ name, type }, index) =>
        `    ${pythonString(inputNames[index])}: (${pythonString(name)}, ${type === 'category' ? '""' : 'math.nan'}),\n`,
    );
  const table = `# Each input's column, and what it takes for a missing value.\nINPUTS = {\n${inputs.join('')}}`;
  return `${[imports.join('\n'), FEEDS, ...definitions, table].join('\n\n\n')}\n`;
}
