import type { Model } from '../../model/model';
import type { Feature } from '../../prepare/features/features';
import { LEAST_LEVEL_ROWS } from '../../prepare/features/fit-feature';
import type { DatePart } from '../../table/part';
import { WORDS } from '../python/python-parts';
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

/** What the trees can ask about, apart from words and means. */
function inputsOf(model: Model, plain: Naming): Input[] {
  return model.features.flatMap((feature): Input[] => {
    const { part, isIdle, type } = feature;
    const source = plain(part?.column ?? feature.name);
    const column = `F.col(${literal(source)})`;
    const isCategory = type === 'category';
    if (!part) return when(!isIdle, { name: source, value: column, isCategory, feature });
    if (part.kind === 'mean' || part.kind === 'word') return [];
    // No plain name has two underscores in a row, so this cannot clash with one.
    const name = `${source}__${part.kind.replaceAll('-', '_')}`;
    return [{ name, value: PARTS[part.kind](column), isCategory, feature }];
  });
}

const WITH_MEANS = `def with_means(rows, train, is_training):
    """The target's smoothed mean for each level. A training row's comes from the other four of five folds."""
    fold = F.pmod(F.hash("_draw"), F.lit(5))
    others = [(fold != at).cast("int") for at in range(6)]
    for name, (column, y) in MEANS.items():
        prior = train.select(F.avg(y)).first()[0]
        means = F.array([(F.sum(y * kept) + 2 * prior) / (F.sum(kept) + 2) for kept in others])
        levels = train.groupBy(F.col(column).alias("_level")).agg(means.alias("_means"))
        rows = rows.join(levels, F.col(column) == F.col("_level"), "left")
        mean = F.col("_means")[fold if is_training else 5]
        rows = rows.withColumn(name, F.coalesce(mean, F.lit(prior))).drop("_level", "_means")
    return rows`;

function means(model: Model, plain: Naming): string[][] {
  const amount = model.target.exposure ? 'F.col(TARGET) / F.col(EXPOSURE)' : 'F.col(TARGET)';
  const entries = partsOfKind(model, 'mean').map(({ column, classIndex }, index) => {
    const y = classIndex === null ? amount : `(F.col(TARGET) == ${classIndex}).cast("double")`;
    return `    "_mean_${index + 1}": (${literal(plain(column))}, ${y}),`;
  });
  return when(entries.length > 0, ['MEANS = {', ...entries, '}'], [WITH_MEANS]);
}

export function preparation({ model, experiment }: Subject, plain: Naming): string[][] {
  const inputs = inputsOf(model, plain);
  const numbers = inputs.filter(({ isCategory }) => !isCategory);
  const categories = inputs.filter(({ isCategory }) => isCategory);
  const gaps = numbers.filter(({ feature }) => feature.hasMissing && experiment.missing === 'keep');
  const words = wordsByColumn(model);
  const leastRows = ({ feature }: Input) => (isPooled(feature) ? LEAST_LEVEL_ROWS : 1);
  const entry = (name: string, value: string) => `        ${literal(name)}: ${value},`;
  const averaged = means(model, plain);
  return [
    ...averaged,
    ...when(words.length > 0, [WORDS], ['words_of = F.udf(lambda text: list(_words(text or "")), "array<string>")']),
    [
      'def inputs(rows):',
      '    return rows.withColumns({',
      ...numbers
        .filter(({ feature }) => feature.part)
        .map(({ name, value }) => entry(name, `(${value}).cast("double")`)),
      ...gaps.map(({ name, value }) => entry(`${name}__missing`, `(${value}).isNull().cast("double")`)),
      ...categories.map(({ name, value }) => entry(name, `F.coalesce(${value}.cast("string"), F.lit(""))`)),
      ...words.map(([column]) => entry(`${plain(column)}__split`, `words_of(${literal(plain(column))})`)),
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
      ...when(averaged.length > 0, '    names += MEANS'),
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
        '    # For each category, the fewest rows that a level needs. Rarer levels are pooled.',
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
        "    # The most common words in Coppice's training rows.",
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
