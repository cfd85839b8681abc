import { oncePer } from '../../../memo';
import { shared } from '../../../shared-arrays';
import { cellsOf } from '../../../table/cells';
import { codedAs, codeLevels } from '../../../table/code-levels';
import { levelList } from '../../../table/levels';
import type { DatePart, MeanPart, Part } from '../../../table/part';
import { type Column, isOrdered, type LevelColumn, type OrderedColumn } from '../../../table/table';
import type { Sample } from '../../problem';
import type { Feature } from '../features';
import { DATE_PART_OF, WEEKDAYS } from './date-parts';
import { fitMeans } from './level-means';
import { textsOf, wordsOf } from './words';

const DATE_NAMES: Record<DatePart, string> = {
  'time-of-day': 'time of day',
  weekday: 'weekday',
  'day-of-month': 'day of month',
  'day-of-year': 'day of year',
};

export function partName(part: Part): string {
  if (part.kind === 'word') return `${part.column} contains '${part.word}'`;
  if (part.kind === 'mean') return `${part.classIndex === null ? 'mean' : 'share of'} ${part.of} by ${part.column}`;
  return `${part.kind === 'length' ? part.kind : DATE_NAMES[part.kind]} of ${part.column}`;
}

const baseOf = (part: Part, { field }: Column, missing = 0) => ({ name: partName(part), part, field, missing });

function dateColumn(part: Part, kind: DatePart, source: OrderedColumn): Column {
  const values = shared(Float64Array, source.values.length);
  source.values.forEach((time, row) => (values[row] = time === time ? DATE_PART_OF[kind](time) : NaN));
  const base = baseOf(part, source, source.missing);
  if (kind !== 'weekday')
    return { ...base, type: 'number', values, ...(kind === 'time-of-day' && { format: { clock: true } }) };
  return {
    ...base,
    type: 'category',
    ...codeLevels([
      codedAs(
        WEEKDAYS,
        values.map((day) => day + 1 || 0),
      ),
    ]),
  };
}

const meansOf = oncePer(({ levels, means }: MeanPart) => new Map(levels.map((level, index) => [level, means[index]])));

function meanColumn(part: Part & MeanPart, source: Column): OrderedColumn {
  const meanOf = meansOf(part);
  const cells = cellsOf(source);
  const ofCode = isOrdered(source) ? null : ['', ...levelList(source.levels)].map((level) => meanOf.get(level));
  const values = shared(Float64Array, cells.length);
  for (let row = 0; row < cells.length; row++) {
    values[row] = (ofCode ? ofCode[cells[row]] : meanOf.get(String(cells[row]))) ?? part.prior;
  }
  return { ...baseOf(part, source), type: 'number', values };
}

/** Builds all of a text column's parts together, so that each text is tokenised once. */
function textColumns(parts: Part[], source: LevelColumn): Column[] {
  const { codes } = source;
  const cells = shared(Float32Array, parts.length * codes.length);
  const places = new Map(parts.map((part, index) => [part.kind === 'word' ? part.word : null, index * codes.length]));
  const texts = textsOf(source);
  const starts = texts.map((text) => [...wordsOf(text)].flatMap((word) => places.get(word) ?? []));
  const lengths = texts.map((text) => [...text].length);
  const ofLength = places.get(null);
  codes.forEach((code, row) => {
    for (const start of starts[code]) cells[start + row] = 1;
    if (ofLength !== undefined) cells[ofLength + row] = lengths[code];
  });
  // The fields are written out: spreading `baseOf` for 500 words takes longer than the rest of one prediction.
  return parts.map((part, index) => ({
    name: partName(part),
    part,
    field: source.field,
    missing: 0,
    type: 'number',
    values: cells.subarray(index * codes.length, (index + 1) * codes.length),
  }));
}

/** Computes the columns for `source`'s parts, over every row of its table. */
export function partColumns(parts: Part[], source: Column): Column[] {
  if (!isOrdered(source) && parts.some(({ kind }) => kind === 'length')) return textColumns(parts, source);
  return parts.flatMap((part) => {
    if (part.kind === 'mean') return meanColumn(part, source);
    return isOrdered(source) && part.kind !== 'word' && part.kind !== 'length'
      ? dateColumn(part, part.kind, source)
      : [];
  });
}

const partsByColumn = oncePer((features: readonly Feature[]) => {
  const partsOf = new Map<string, Part[]>();
  for (const { part } of features) if (part) partsOf.set(part.column, [...(partsOf.get(part.column) ?? []), part]);
  return partsOf;
});

/** Returns a column for each of a model's features. `inputs` are the file's columns, in the model's order. */
export function withParts(features: readonly Feature[], inputs: readonly Column[]): Column[] {
  const partsOf = partsByColumn(features);
  return inputs
    .map((input, index): Column => (features[index].isIdle ? { ...input, isIdle: true } : input))
    .concat(
      ...inputs
        .filter(({ name }) => partsOf.has(name))
        .map((input) => partColumns(partsOf.get(input.name) ?? [], input)),
    );
}

/** The sample's columns with target encodings refitted to its rows. Other parts do not depend on the target. */
export function withFittedMeans(train: Sample): Column[] {
  return train.columns.map((column) => {
    const { part } = column;
    const source = part?.kind === 'mean' && train.columns.find(({ name }) => name === part.column);
    if (!source) return column;
    const { fitted, own } = fitMeans(source, part.classIndex, train);
    const refitted = meanColumn({ ...part, ...fitted }, source);
    for (let position = 0; position < own.length; position++) refitted.values[train.rows[position]] = own[position];
    return refitted;
  });
}
