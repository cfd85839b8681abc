import type { Model } from '../../model/model';
import type { DatePart } from '../../table/part';
import { WORDS } from '../python/python-parts';
import { listed, literal, partsOfKind, when, wordsByColumn } from '../scripts/script';

// The part of the scikit-learn script that derives features from dates, texts and large categories.

/** A name, the steps, and the columns that they take. */
export type Transformer = [name: string, steps: string[], columns: string[] | string];

const DERIVED = `def derived(make):
    return FunctionTransformer(lambda columns: columns.apply(make).astype(float), feature_names_out="one-to-one")`;

const moment = 'pd.to_datetime(seconds, unit="s").dt';
const MAKERS: Record<DatePart | 'length', [argument: string, value: string]> = {
  'time-of-day': ['seconds', 'seconds % 86400 / 3600'],
  weekday: ['seconds', `${moment}.weekday`],
  'day-of-month': ['seconds', `${moment}.day`],
  'day-of-year': ['seconds', `${moment}.dayofyear`],
  length: ['texts', 'texts.str.len()'],
};

const madeKinds = (model: Model) =>
  (Object.keys(MAKERS) as (keyof typeof MAKERS)[]).filter((kind) => partsOfKind(model, kind).length > 0);
const functionOf = (kind: string) => kind.replaceAll('-', '_');

export function partHelpers(model: Model): string[][] {
  const kinds = madeKinds(model);
  const words = wordsByColumn(model);
  const lists = words.map(([column, list]) => listed(`    ${literal(column)}: [`, list.map(literal), '],'));
  return [
    when(partsOfKind(model, 'mean').length > 0, "np.random.seed(SEED)  # For TargetEncoder's folds."),
    when(kinds.length > 0, DERIVED),
    ...kinds.map((kind) => [`def ${functionOf(kind)}(${MAKERS[kind][0]}):`, `    return ${MAKERS[kind][1]}`]),
    when(words.length > 0, WORDS),
    when(words.length > 0, "# The most common words in Coppice's training rows.", 'WORDS = {', ...lists, '}'),
  ];
}

export function partTransformers(model: Model, impute: (strategy: string) => string[]): Transformer[] {
  const columnsOf = (kind: Parameters<typeof partsOfKind>[1]) => [
    ...new Set(partsOfKind(model, kind).map(({ column }) => column)),
  ];
  const { task, classes } = model.target;
  const type = task === 'regression' ? 'continuous' : classes.length === 2 ? 'binary' : 'multiclass';
  const encoded = [...impute('most_frequent'), 'OneHotEncoder(handle_unknown="ignore", sparse_output=False)'];
  return [
    ...madeKinds(model).map((kind): Transformer => {
      const later = kind === 'weekday' ? encoded : impute('median');
      return [functionOf(kind), [`derived(${functionOf(kind)})`, ...later], columnsOf(kind)];
    }),
    ...columnsOf('word').map((column, index): Transformer => {
      const counter = `CountVectorizer(analyzer=_words, vocabulary=WORDS[${literal(column)}])`;
      return [`words_${index + 1}`, [counter], column];
    }),
    ['means', [`TargetEncoder(target_type="${type}")`], columnsOf('mean')],
  ];
}
