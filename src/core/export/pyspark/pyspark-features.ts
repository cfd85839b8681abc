import type { Model } from '../../model/model';
import type { Feature } from '../../prepare/features/features';
import { LEAST_LEVEL_ROWS } from '../../prepare/features/fit-feature';
import type { DatePart } from '../../table/part';
import type { Naming } from '../scripts/plain-names';
import { isPooled, listed, literal, partsOfKind, type Subject, when, wordsByColumn } from '../scripts/script';

// The part of the Spark script that turns columns into one vector of features.

/** Spark needs a bin for each level of a category. */
export const BINS = 256;

const PARTS: Record<DatePart | 'length', (column: string) => string> = {
  'time-of-day': (column) => `F.pmod(${column}, F.lit(86400)) / 3600`,
  weekday: (column) => `F.dayofweek(F.timestamp_seconds(${column}))`,
  'day-of-month': (column) => `F.dayofmonth(F.timestamp_seconds(${column}))`,
  'day-of-year': (column) => `F.dayofyear(F.timestamp_seconds(${column}))`,
  length: (column) => `F.length(${column})`,
};

interface Input {
  name: string;
  value: string;
  isCategory: boolean;
  feature: Feature;
}

/** What the trees can ask about, apart from words. A large category stands in for its means. */
function inputsOf(model: Model, plain: Naming): Input[] {
  const large = new Set(partsOfKind(model, 'mean').map(({ column }) => column));
  return model.features.flatMap((feature): Input[] => {
    const { part, isIdle, type } = feature;
    const source = plain(part?.column ?? feature.name);
    const column = `F.col(${literal(source)})`;
    const isCategory = type === 'category' || large.has(feature.name);
    if (!part) return when(!isIdle || large.has(feature.name), { name: source, value: column, isCategory, feature });
    if (part.kind === 'mean' || part.kind === 'word') return [];
    // No plain name has two underscores in a row.
    const name = `${source}__${part.kind.replaceAll('-', '_')}`;
    return [{ name, value: PARTS[part.kind](column), isCategory, feature }];
  });
}

export function preparation({ model, experiment }: Subject, plain: Naming): string[][] {
  const inputs = inputsOf(model, plain);
  const numbers = inputs.filter(({ isCategory }) => !isCategory);
  const categories = inputs.filter(({ isCategory }) => isCategory);
  const gaps = numbers.filter(({ feature }) => feature.hasMissing && experiment.missing === 'keep');
  const words = wordsByColumn(model);
  const leastRows = ({ feature }: Input) => (isPooled(feature) || feature.isIdle ? LEAST_LEVEL_ROWS : 1);
  const entry = (name: string, value: string) => `        ${literal(name)}: ${value},`;
  return [
    [
      'def inputs(rows):',
      '    return rows.withColumns({',
      ...numbers
        .filter(({ feature }) => feature.part)
        .map(({ name, value }) => entry(name, `(${value}).cast("double")`)),
      ...gaps.map(({ name, value }) => entry(`${name}__missing`, `(${value}).isNull().cast("double")`)),
      ...categories.map(({ name, value }) => entry(name, `F.coalesce(${value}.cast("string"), F.lit(""))`)),
      ...words.map(([column]) => {
        const text = `F.lower(F.coalesce(${literal(plain(column))}, F.lit("")))`;
        return entry(`${plain(column)}__split`, String.raw`F.split(${text}, r"[^\p{L}\p{M}\p{N}]+")`);
      }),
      '    })',
    ],
    [
      'def preparation(train):',
      '    """What is learned from the training rows, to make one vector of features for any row."""',
      listed(
        '    names = [',
        numbers.map(({ name }) => literal(name)),
        ']',
      ),
      numbers.length > 0
        ? '    stages = [Imputer(strategy="median", inputCols=[*names], outputCols=[*names]).fit(train)]'
        : '    stages = []',
      ...when(
        gaps.length > 0,
        listed(
          '    names += [',
          gaps.map(({ name }) => literal(`${name}__missing`)),
          ']',
        ),
      ),
      ...when(
        categories.length > 0,
        '    # Each category, with the rows that a level needs to be told apart. The other levels are one.',
        listed(
          '    categories = {',
          categories.map((input) => `${literal(input.name)}: ${leastRows(input)}`),
          '}',
        ),
        '    most = min(BINS, train.count()) - 2',
        '    for name, least in categories.items():',
        '        counts = train.where(F.col(name) != "").groupBy(name).agg(F.count("*").alias("_rows"))',
        '        common = counts.where(F.col("_rows") >= least).orderBy(F.desc("_rows"), name).take(most)',
        '        levels = ["", *(row[0] for row in common)]',
        '        names.append(f"{name}__level")',
        '        stages.append(StringIndexerModel.from_labels(levels, name, names[-1], handleInvalid="keep"))',
      ),
      ...when(
        words.length > 0,
        "    # The words that most of Coppice's training rows share.",
        '    words = {',
        ...words.map(([column, list]) => listed(`        ${literal(plain(column))}: [`, list.map(literal), '],')),
        '    }',
        '    for name, known in words.items():',
        '        names.append(f"{name}__words")',
        '        stages.append(CountVectorizerModel.from_vocabulary(known, f"{name}__split", names[-1], binary=True))',
      ),
      '    return PipelineModel([*stages, VectorAssembler(inputCols=names, outputCol="_features")])',
    ],
  ];
}
