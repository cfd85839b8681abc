import { NULL_SPELLINGS } from '../../cells/missing';
import { beforeTest, byFile } from '../scripts/pandas-cells';
import type { Naming } from '../scripts/plain-names';
import type { Recipe, RecipeCell, RecipeColumn } from '../scripts/recipe';
import {
  cellLiteral,
  columnNamed,
  DRESSING,
  listed,
  literal,
  MISSING_SPELLINGS,
  type Subject,
  when,
} from '../scripts/script';
import {
  columnHelpers,
  type ColumnSyntax,
  dropsRepeats,
  isGrouped,
  NULLS_COMMENT,
  requiredColumns,
  sharedNulls,
  typedColumn,
} from '../scripts/script-reading';
import { testReading } from './pyspark-reading';

// The part of the Spark script that turns cells into `train` and `test`.

const NUMBERS = String.raw`def numbers(cells, decimal=".", thousands=","):
    bare = F.translate(F.regexp_replace(cells, r"(?U)${DRESSING}", ""), decimal + thousands, ".")
    return F.regexp_replace(bare, r"^\((.*)\)$", "-$1").cast("double")`;

const DATES = String.raw`def dates(cells, order="M d"):
    """Seconds since 1970."""
    days = [f"{order} yyyy", f"{order} yy", "yyyy M d", "M yyyy", "d MMM yyyy", "d MMM yy", "MMM d yyyy", "MMM yyyy"]
    spaced = F.regexp_replace(F.trim(cells), r"[-/., ]+|(?<=\p{L}{3})\p{L}+[-/., ]*", " ")
    others = [F.to_timestamp(spaced, day + time) for day in days for time in ("[ H:mm[:ss]]", " h:mm[:ss] a")]
    return F.coalesce(cells.cast("timestamp"), *others).cast("double")`;

const HOURS = String.raw`def hours(cells):
    """14:30 and 2:30 PM are 14.5."""
    shape = r"^\s*(\d+):(\d\d):?([\d.]*)\s?([ap]?)"
    hour, minute, second, half = (F.regexp_extract(F.lower(cells), shape, part) for part in (1, 2, 3, 4))
    hour = F.when(half == "", hour.cast("double")).otherwise(hour % 12 + 12 * (half == "p").cast("int"))
    return (3600 * hour + 60 * minute + F.coalesce(second.cast("double"), F.lit(0))) / 3600`;

const LABELS = `def labels(cells, missing=("NA", *MISSING)):
    return F.when(~F.trim(cells).isin(*missing), F.trim(cells))`;

const MERGED = String.raw`def merged(cells):
    """Labels that differ only in case or spacing are merged."""
    return F.lower(F.regexp_replace(cells, r"(?U)\s+", " "))`;

const SYNTAX: ColumnSyntax = {
  cells: (column) => `raw[${literal(column)}]`,
  readers: {
    number: { name: 'numbers', unusual: 'decimal=",", thousands="."', definition: [NUMBERS] },
    date: { name: 'dates', unusual: '"d M"', definition: [DATES] },
    label: {
      name: 'labels',
      unusual: 'MISSING',
      definition: [listed('MISSING = [', MISSING_SPELLINGS.map(literal), ']'), '', '', LABELS],
    },
  },
  merged: MERGED,
  hours: HOURS,
  without: 'def without(values, codes):\n    return F.when(~values.isin(codes), values)',
  list: (items) => `[${items.join(', ')}]`,
  byFile: (inTest, inData) => `(${byFile(inTest, inData)})`,
};

export const helpers = (recipe: Recipe): string[][] => columnHelpers(recipe, SYNTAX);

/** A cell as a literal of the script. A label of a merged column is normalised as the script's `merged` does it. */
const held = (cell: RecipeCell, column: RecipeColumn): string =>
  cellLiteral(column.isMerged && typeof cell === 'string' ? cell.toLowerCase().replace(/\s+/g, ' ') : cell, column);

export function usable(subject: Subject, plain: Naming): string[] {
  const { model, recipe } = subject;
  const { target } = model;
  const name = (column: string) => literal(plain(column));
  const classes = recipe.classOf.map(([cell, index]) => `${held(cell, columnNamed(recipe, target.name))}: ${index}`);
  const required = requiredColumns(subject, { target: 'TARGET', features: '*FEATURES', column: name });
  const nulls = sharedNulls(subject).filter(({ level }) => level !== '');
  return [
    'def usable_rows(table, fields):',
    '    """Columns get plain names, since Spark reads dots and backticks in a name as syntax."""',
    '    table = table.toDF(*(f"_{field}" for field in range(len(table.columns))))',
    '    raw = {name: F.col(f"_{field}").cast("string") for field, name in fields.items()}',
    '    rows = table.select(',
    ...recipe.columns.map((column) => `        ${typedColumn(column, SYNTAX)}.alias(${name(column.name)}),`),
    '        F.rand(SEED).alias("_draw"),',
    '    ).repartition(spark.sparkContext.defaultParallelism)',
    ...when(
      target.task === 'classification',
      '    # Each value of the target becomes its position in CLASSES. Rows with any other are left out.',
      listed('    positions = {', classes, '}'),
      '    cases = [F.when(F.col(TARGET) == value, position) for value, position in positions.items()]',
      '    rows = rows.withColumn(TARGET, F.coalesce(*cases))',
    ),
    ...when(target.exposure !== undefined, '    rows = rows.where(F.col(EXPOSURE) > 0)'),
    ...when(recipe.weight !== undefined, '    rows = rows.where(F.col(WEIGHT) > 0)'),
    `    rows = rows.dropna(${required ? `subset=[${required.join(', ')}]` : ''})`,
    ...when(nulls.length > 0, `    ${NULLS_COMMENT}`),
    ...nulls.map((each) => {
      const spellings = NULL_SPELLINGS.map((cell) => held(cell, columnNamed(recipe, each.name)));
      return listed('    rows = rows.replace([', spellings, `], None, ${name(each.name)})`);
    }),
    '    return rows.cache()',
  ];
}

function split(subject: Subject, plain: Naming): string[] {
  const { experiment, recipe } = subject;
  const { split } = recipe;
  const byMask = 'train, test = data.where(~is_test), data.where(is_test)';
  switch (split.by) {
    case 'none':
      return ['train = data'];
    case 'file':
      return ['train = data', ...beforeTest(recipe), ...testReading(subject)];
    case 'random':
    case 'group':
      return [`is_test = F.col("_draw") <= data.approxQuantile("_draw", [${experiment.testSize}], 1e-4)[0]`, byMask];
    case 'time': {
      const last = held(split.lastTraining, columnNamed(recipe, split.column));
      return [
        '# The latest rows are the test rows.',
        `is_test = F.col(${literal(plain(split.column))}) > ${last}`,
        byMask,
      ];
    }
    case 'marker': {
      const marks = split.marks.map((mark) => held(mark, columnNamed(recipe, split.column)));
      return [listed(`is_test = F.col(${literal(plain(split.column))}).isin([`, marks, ']).eqNullSafe(True)'), byMask];
    }
  }
}

export function splitting(subject: Subject, plain: Naming): string[] {
  return [
    ...when(
      isGrouped(subject),
      '# The rows of a group share one random number. A row without a group is a group of its own.',
      `group = F.coalesce(F.col(${literal(plain(subject.recipe.foldColumn ?? ''))}).cast("string"), F.col("_draw").cast("string"))`,
      'data = data.withColumn("_draw", F.hash(group, F.lit(SEED)))',
    ),
    ...split(subject, plain),
    ...when(
      dropsRepeats(subject),
      '# Test rows that repeat a training row are left out.',
      'key = F.struct(*FEATURES).alias("_key")',
      'test = test.select("*", key).join(train.select(key), "_key", "left_anti")',
    ),
  ];
}
