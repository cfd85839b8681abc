import type { Model } from '../../model/model';
import { UNSPACED } from '../../prepare/features/parts/words';
import type { Part } from '../../table/part';
import type { Naming } from '../scripts/plain-names';
import { listed, literal, partsOfKind, type Subject, when, wordsByColumn } from '../scripts/script';

// The part of the tidymodels script that derives features from dates, texts and large categories. Recipes has steps for
// words and means only in further packages, so these are plain R.

const unspaced = UNSPACED.replace(/\\u(\w{4})/g, String.raw`\x{$1}`);
const RUN = String.raw`(*UTF)(?:(?![${unspaced}])[\p{L}\p{M}\p{N}])+|\p{Sc}`;

const WORDS = `# A column for each word: 1 where the text has it. Chinese and the like are searched as substrings.
has_words <- function(texts, prefix, words) {
  texts <- stringi::stri_trans_tolower(stringi::stri_trans_nfc(texts), "en")
  runs <- regmatches(texts, gregexpr(${literal(RUN)}, texts, perl = TRUE))
  spaced <- vapply(runs, \\(run) paste("", paste(run, collapse = " "), ""), "")
  columns <- lapply(words, \\(word) {
    is_unspaced <- grepl(${literal(`(*UTF)[${unspaced}]`)}, word, perl = TRUE)
    as.numeric(if (is_unspaced) grepl(word, texts, fixed = TRUE) else grepl(paste("", word, ""), spaced, fixed = TRUE))
  })
  as_tibble(set_names(columns, paste0(prefix, seq_along(words))))
}`;

const MEANS = `# The mean of y for each code, smoothed as if five more rows had the overall mean.
level_means <- function(codes, known, y) {
  levels <- unique(na.omit(known))
  level <- match(known, levels)
  means <- (tapply(y, level, sum) + 5 * mean(y)) / (tabulate(level) + 5)
  coalesce(as.vector(means)[match(codes, levels)], mean(y))
}

# A training row's mean comes from other folds, so that its own target does not leak into it.
out_of_fold <- function(codes, y) {
  fold <- sample(rep_len(1:10, length(y)))
  unsplit(lapply(sort(unique(fold)), \\(k) level_means(codes[fold == k], codes[fold != k], y[fold != k])), fold)
}`;

export const partHelpers = (model: Model): string[][] => [
  when(partsOfKind(model, 'word').length > 0, WORDS),
  when(partsOfKind(model, 'mean').length > 0, MEANS),
];

/** No column's plain name has a dot, so these names cannot clash with one. */
export const partName = (part: Part, plain: Naming): string =>
  `${plain(part.column)}.${part.kind.replaceAll('-', '_')}${part.kind === 'mean' ? (part.classIndex ?? '') : ''}`;

export const ALL_PARTS = String.raw`matches("^\\w+[.]")`;

function valueOf({ kind }: Part, column: string): string | null {
  const moment = `as.POSIXlt(.POSIXct(${column}, "UTC"))`;
  const values = {
    'time-of-day': `${column} %% 86400 / 3600`,
    weekday: `factor(${moment}$wday, levels = 0:6)`,
    'day-of-month': `as.numeric(${moment}$mday)`,
    'day-of-year': `${moment}$yday + 1`,
    length: `nchar(${column})`,
  };
  return kind === 'word' || kind === 'mean' ? null : values[kind];
}

/** Adds the derived features to `train` and `test`. */
export function deriving({ model, recipe }: Subject, plain: Naming): string[] {
  const isTested = recipe.rows.test > 0;
  const byRow = [
    ...model.features.flatMap(({ part }) => {
      const value = part && valueOf(part, plain(part.column));
      return value ? `    ${partName(part, plain)} = ${value},` : [];
    }),
    ...wordsByColumn(model).map(([column, words]) =>
      listed(`    has_words(${plain(column)}, "${plain(column)}.word", c(`, words.map(literal), ')),'),
    ),
  ];
  const outcome = `train$${plain(model.target.name)}`;
  const means = partsOfKind(model, 'mean').flatMap((part) => {
    const [name, codes] = [partName(part, plain), plain(part.column)];
    const y = part.classIndex === null ? outcome : `${outcome} == ${literal(model.target.classes[part.classIndex])}`;
    return [
      `train$${name} <- out_of_fold(train$${codes}, ${y})`,
      ...when(isTested, `test$${name} <- level_means(test$${codes}, train$${codes}, ${y})`),
    ];
  });
  return [
    ...when(
      byRow.length > 0,
      'with_parts <- function(.rows) {',
      '  mutate(',
      '    .rows,',
      ...byRow,
      '  )',
      '}',
      'train <- with_parts(train)',
      ...when(isTested, 'test <- with_parts(test)'),
    ),
    ...means,
  ];
}
