import { type CellFormat, hasDottedThousands } from '../../cells/format';
import { mergeKeyFor } from '../../cells/spelling-key';
import { NULL_SPELLINGS } from '../../cells/missing';
import { parseNumber } from '../../cells/numbers';
import { typedSpellings } from '../../cells/typed-levels';
import type { CategoryFeature, Feature } from '../../prepare/features/features';
import type { TrainedColumn } from '../../table/trained-column';
import { missingValues } from '../missing-codes';
import { pythonParts } from './python-parts';
import {
  CATEGORY_READER,
  CLOCK_READER,
  commonReaders,
  dateReader,
  numberReader,
  ORDERED_READER,
  TEXT_READER,
} from './python-readers';
import { pythonList, pythonString } from './python-text';
import { exposureInput, type ScoringModel, sourcesOf } from '../scoring-model';

type Options = Record<string, string | false | undefined>;
type Kind = 'Category' | 'Clock' | 'Date' | 'Number' | 'Text';

const listIfAny = (texts: readonly string[] = []) => texts.length > 0 && pythonList(texts);

function kindOf(feature: Feature, column: TrainedColumn): Kind {
  if (feature.type === 'category') return feature.isIdle && column.type === 'text' ? 'Text' : 'Category';
  return feature.type === 'date' ? 'Date' : feature.isClock ? 'Clock' : 'Number';
}

function numberOptions(format: CellFormat): Options {
  const { decimal, unit, shapes = [] } = format;
  const units = [unit, ...shapes.map((shape) => parseNumber(shape)?.unit)].flatMap((each) => (each ? [each] : []));
  const codes = missingValues(format).map((code) => (typeof code === 'string' ? pythonString(code) : code));
  return {
    decimal: decimal && (decimal === 'comma' ? '","' : '"."'),
    units: listIfAny([...new Set(units)]),
    dotted_thousands: hasDottedThousands(format) && 'True',
    missing: codes.length > 0 && `[${codes.join(', ')}]`,
  };
}

/** The labels that Python's None may mean. Before format version 4, NA and None were levels distinct from missing. */
function nullMeanings({ levels, fill, hasMissing }: CategoryFeature): string[] {
  const apart = levels.filter((label, level) => NULL_SPELLINGS.includes(label) && level !== fill).map(pythonString);
  return apart.length > 0 && (hasMissing || fill !== null) ? [...apart, 'None'] : apart;
}

/** Other spellings of the levels, such as 8123 for 08123, unless the training file had them as labels of their own. */
export function typedLevels(feature: CategoryFeature, { labels = [] }: TrainedColumn): [string, string][] {
  const own = new Set(labels);
  return typedSpellings(feature).flatMap((spellings, level) =>
    spellings.filter((text) => !own.has(text)).map((text): [string, string] => [text, feature.levels[level]]),
  );
}

function categoryOptions(feature: CategoryFeature, column: TrainedColumn): Options {
  const { levels } = feature;
  const { labels = levels, format } = column;
  const keyOf = mergeKeyFor(labels);
  const missing = [
    ...(format?.missingCodes ?? []),
    ...NULL_SPELLINGS.filter((label) => labels.includes(label) && !levels.includes(label)),
  ];
  const typed = typedLevels(feature, column).map((pair) => pair.map(pythonString).join(': '));
  const nulls = nullMeanings(feature);
  const common = { typed: typed.length > 0 && `{${typed.join(', ')}}`, missing: listIfAny(missing) };
  if (kindOf(feature, column) === 'Text') return common;
  return {
    labels: pythonList(levels),
    cased: listIfAny([...levels, ...missing].filter((text) => keyOf(text.toLowerCase()) !== keyOf(text.toUpperCase()))),
    ...common,
    nulls: nulls.length > 0 && `[${nulls.join(', ')}]`,
  };
}

function optionsOf(feature: Feature, column: TrainedColumn): Options {
  if (feature.type === 'category') return categoryOptions(feature, column);
  const { format = {}, range } = column;
  const common = { missing: listIfAny(format.missingCodes), strays: listIfAny(format.strayShapes) };
  if (feature.type === 'date') return { order: format.dateOrder && pythonString(format.dateOrder), ...common };
  if (!feature.isClock) return { ...common, ...numberOptions(format) };
  // 55:15 may be minutes and seconds, and then 0:55:15 must not be read as under 1.
  const isShort = format.shapes?.every((shape) => !/:.*:/.test(shape));
  return { may_be_minutes: isShort && range && range[1] > 24 && 'True', ...common };
}

/** The imports and definitions that read these features from a row, with `_inputs(row)`, whose keys are `names`. */
export function pythonInputs(model: ScoringModel, asked: number[]) {
  const read = [...sourcesOf(model, asked), exposureInput(model)].filter((input) => input !== null);
  const features = asked.map((index) => model.features[index]);
  const parts = pythonParts(model.features, features);
  const kinds = new Set(read.map(({ feature, column }) => kindOf(feature, column)));
  const entries = read.map(({ feature, column }) => {
    const options = Object.entries(optionsOf(feature, column)).flatMap(([name, value]) =>
      value ? [`${name}=${value}`] : [],
    );
    return `    ${pythonString(feature.name)}: _${kindOf(feature, column)}(${options.join(', ')}),\n`;
  });
  return {
    names: [...new Set([...read.map(({ feature }) => feature), ...features].map(({ name }) => name))],
    imports: [
      'import math',
      'import re',
      'import unicodedata',
      ...(kinds.has('Date') ? ['from datetime import date'] : []),
      ...parts.imports,
    ].sort((a, b) => Number(a.startsWith('from')) - Number(b.startsWith('from'))),
    definitions: [
      commonReaders(),
      ...([...kinds].some((kind) => kind !== 'Category' && kind !== 'Text') ? [ORDERED_READER] : []),
      ...(kinds.has('Number') ? [numberReader()] : []),
      ...(kinds.has('Clock') ? [CLOCK_READER] : []),
      ...(kinds.has('Date') ? [dateReader()] : []),
      ...(kinds.has('Category') ? [CATEGORY_READER] : []),
      ...(kinds.has('Text') ? [TEXT_READER] : []),
      `COLUMNS = {\n${entries.join('')}}`,
      ...parts.definitions,
    ],
  };
}
