import { NULL_SPELLINGS } from '../../cells/missing';
import type { Naming } from '../scripts/plain-names';
import type { Recipe } from '../scripts/recipe';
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
import { FILES_DIFFER_COMMENT, filesDiffer } from '../scripts/script-files';
import {
  columnHelpers,
  type ColumnSyntax,
  dropsRepeats,
  isGrouped,
  isStratified,
  NULLS_COMMENT,
  requiredColumns,
  sharedNulls,
  typedColumn,
} from '../scripts/script-reading';
import { testReading } from './tidymodels-reading';

// The part of the tidymodels script that turns cells into `train` and `test`.

const NUMBERS = String.raw`numbers <- function(cells, decimal = ".", thousands = ",") {
  bare <- gsub(${literal(`(*UCP)${DRESSING}`)}, "", cells, perl = TRUE)
  bare <- gsub(thousands, "", bare, fixed = TRUE)
  suppressWarnings(as.numeric(sub("^\\((.*)\\)$", "-\\1", chartr(decimal, ".", bare))))
}`;

const DATES = String.raw`# Seconds since 1970.
dates <- function(cells, order = "mdy") {
  cells <- sub("^\\s*(\\d\\d?)\\.(\\d{4})\\s*$", "\\2-\\1-01", cells) # 03.2021 is a month
  orders <- outer(c("Ymd", order), c("", " HM", " HMS", " HMSz"), paste0)
  as.numeric(lubridate::parse_date_time(cells, c(orders), tz = "UTC", quiet = TRUE))
}`;

const HOURS = String.raw`# 14:30 and 2:30 PM are 14.5.
hours <- function(cells) {
  shape <- data.frame(hour = 0, minute = 0, second = 0, half = "")
  parts <- strcapture("^(\\d+):(\\d\\d):?([0-9.]*)\\s?([ap]?)", chartr(",AP", ".ap", trimws(cells)), shape)
  hour <- ifelse(parts$half == "", parts$hour, parts$hour %% 12 + 12 * (parts$half == "p"))
  (3600 * hour + 60 * parts$minute + ifelse(is.na(parts$second), 0, parts$second)) / 3600
}`;

const LABELS = `categories <- function(cells, missing = c("NA", MISSING)) {
  cells <- trimws(cells)
  replace(cells, cells %in% missing, NA)
}`;

const MERGED = String.raw`# Labels that differ only in case or spacing take their most common spelling.
merged <- function(cells) {
  keys <- gsub("\\s+", " ", tolower(cells))
  as.vector(tapply(cells, keys, \(spellings) names(which.max(table(spellings))))[keys])
}`;

const SYNTAX: ColumnSyntax = {
  cells: (column) => `.raw[[${literal(column)}]]`,
  readers: {
    number: { name: 'numbers', unusual: 'decimal = ",", thousands = "."', definition: [NUMBERS] },
    date: { name: 'dates', unusual: '"dmy"', definition: [DATES] },
    label: {
      name: 'categories',
      unusual: 'MISSING',
      definition: [listed('MISSING <- c(', MISSING_SPELLINGS.map(literal), ')'), LABELS],
    },
  },
  merged: MERGED,
  hours: HOURS,
  without: 'without <- function(values, codes) replace(values, values %in% codes, NA)',
  list: (items) => `c(${items.join(', ')})`,
  byFile: (inTest, inData) => `if (in_test_file) ${inTest} else ${inData}`,
};

export const helpers = (recipe: Recipe): string[][] => columnHelpers(recipe, SYNTAX);

export function usable(subject: Subject, plain: Naming): string[] {
  const {
    model: { target },
    recipe,
  } = subject;
  const { classOf, columns } = recipe;
  const outcome = plain(target.name);
  const targetColumn = columnNamed(recipe, target.name);
  const required = requiredColumns(subject, { target: outcome, features: 'all_of(FEATURES)', column: plain });
  const complete = `drop_na(${['rows', ...(required ?? [])].join(', ')})`;
  const nulls = sharedNulls(subject);
  return [
    'usable_rows <- function(.raw) {',
    '  rows <- tibble(',
    ...columns.map((column) => `    ${plain(column.name)} = ${typedColumn(column, SYNTAX)},`),
    '  )',
    ...when(
      target.task === 'classification',
      '  # The class of each value of the target. Rows with any other are left out.',
      listed(
        '  values <- c(',
        classOf.map(([cell]) => cellLiteral(cell, targetColumn)),
        ')',
      ),
      listed(
        '  classes <- c(',
        classOf.map(([, index]) => literal(target.classes[index])),
        ')',
      ),
      `  rows$${outcome} <- factor(classes[match(rows$${outcome}, values)], levels = CLASSES)`,
    ),
    ...when(
      recipe.weight !== undefined,
      `  rows <- rows[which(rows$${plain(recipe.weight ?? '')} > 0), ]`,
      `  rows$.weight <- importance_weights(rows$${plain(recipe.weight ?? '')})`,
    ),
    ...(nulls.length === 0
      ? [`  ${complete}`]
      : [
          `  rows <- ${complete}`,
          `  ${NULLS_COMMENT}`,
          listed('  nulls <- c(', ['NA', ...NULL_SPELLINGS.map(literal)], ')'),
          ...nulls.map(
            ({ name, level }) => `  rows$${plain(name)}[rows$${plain(name)} %in% nulls] <- ${literal(level)}`,
          ),
          '  rows',
        ]),
    '}',
  ];
}

function split(subject: Subject, plain: Naming): string[] {
  const { model, experiment, recipe } = subject;
  const { split } = recipe;
  const share = `prop = 1 - ${experiment.testSize}`;
  const drawn = (call: string) => [`parts <- ${call}`, 'train <- training(parts)', 'test <- testing(parts)'];
  const byMask = ['train <- data[!is_test, ]', 'test <- data[is_test, ]'];
  switch (split.by) {
    case 'none':
      return ['train <- data'];
    case 'random': {
      const strata = isStratified(subject) ? `, strata = ${plain(model.target.name)}` : '';
      return drawn(`initial_split(data, ${share}${strata})`);
    }
    case 'file':
      return [
        'train <- data',
        ...when(filesDiffer(recipe), FILES_DIFFER_COMMENT, 'in_test_file <- TRUE'),
        ...testReading(subject),
      ];
    case 'group':
      return drawn(`group_initial_split(data, .group, ${share})`);
    case 'time': {
      const last = cellLiteral(split.lastTraining, columnNamed(recipe, split.column));
      return ['# The latest rows are the test rows.', `is_test <- data$${plain(split.column)} > ${last}`, ...byMask];
    }
    case 'marker': {
      const marks = split.marks.map((mark) => cellLiteral(mark, columnNamed(recipe, split.column)));
      return [listed(`is_test <- data$${plain(split.column)} %in% c(`, marks, ')'), ...byMask];
    }
  }
}

export function splitting(subject: Subject, plain: Naming): string[] {
  const { experiment, recipe } = subject;
  const groups = `data$${plain(recipe.foldColumn ?? '')}`;
  return [
    // R's seeds are signed 32-bit numbers.
    `set.seed(${experiment.seed % 2 ** 31})`,
    ...when(
      isGrouped(subject),
      '# A row without a group is a group of its own.',
      `data$.group <- ifelse(is.na(${groups}), -seq_len(nrow(data)), match(${groups}, ${groups}))`,
    ),
    ...split(subject, plain),
    ...when(
      dropsRepeats(subject),
      '# Test rows that repeat a training row are left out.',
      'test <- anti_join(test, train, by = FEATURES)',
    ),
  ];
}
