import { hasManyTrees, KINDS } from '../kinds';
import { formatCount, formatPercent } from '../numbers';
import type { LeftOutReason } from '../prepare/problem';
import { listOf, plural, quoted } from '../words';
import type { Methods } from './facts';

const MOST_NAMED = 12;
const ROWS_SET_ASIDE = new Set([
  'missing-target',
  'missing-time',
  'zero-weight',
  'zero-exposure',
  'incomplete-rows',
  'dropped-repeats',
]);

const REASONS: Record<LeftOutReason, string> = {
  'row-number': 'a row number',
  identifier: 'an identifier',
  'free-text': 'free text',
  constant: 'constant',
  'restates-target': 'a restatement of the target',
  exposure: 'used as the exposure',
  'splits-rows': 'used to split the rows',
  'weights-rows': 'the weight',
};

const named = (names: string[]) => listOf(names.map(quoted), 'and', MOST_NAMED);
const were = (items: unknown[]) => (items.length === 1 ? 'was' : 'were');

function aim({ file, target, features, rows, settings }: Methods): string {
  const model = hasManyTrees(settings.kind) ? KINDS[settings.kind].name : `${target.task} tree`;
  const size = rows.sampledFrom
    ? `a simple random sample of ${formatCount(rows.read)} of its ${plural(rows.sampledFrom, 'row')}`
    : plural(rows.read, 'row');
  return (
    `A ${model} was trained with Coppice to predict ${quoted(target.name)} from ` +
    `${plural(features.length, 'variable')} (${named(features)}) in ${file} (${size}).`
  );
}

function classes({ target, classRows, experiment: { rename } }: Methods): string[] {
  if (target.task === 'regression') return [];
  const counts = target.classes.map((label, index) => `${quoted(label)} (n = ${formatCount(classRows[index])})`);
  const positive = target.positive === null ? '' : `, with ${quoted(target.classes[target.positive])} as positive`;
  const merged = [...new Set(rename.map(({ to }) => to))].flatMap((name) => {
    const sources = rename.filter(({ to }) => to === name).map(({ from }) => from);
    return sources.length > 1 ? `${named(sources)} were merged as ${quoted(name)}.` : [];
  });
  return [...merged, `The classes were ${listOf(counts, 'and', MOST_NAMED)}${positive}.`];
}

function columnsLeftOut({ leftOut, unchosen, topColumns }: Methods): string[] {
  const reasons = leftOut.map(({ column, reason }) => `${quoted(column)} (${REASONS[reason]})`);
  const others =
    unchosen.length > 4 ? plural(unchosen.length, leftOut.length > 0 ? 'other column' : 'column') : named(unchosen);
  const parts = [
    ...(leftOut.length > 0 ? [`${listOf(reasons, 'and', MOST_NAMED)} ${were(leftOut)} left out`] : []),
    ...(unchosen.length > 0 ? [`${others} ${were(unchosen)} excluded${topColumns ? '' : ' by choice'}`] : []),
  ];
  return parts.length > 0 ? [`From that file, ${parts.join(', and ')}.`] : [];
}

const columnsKept = ({ topColumns }: Methods): string[] =>
  topColumns
    ? [
        `The variables were chosen as the top ${formatCount(topColumns.kept.length)} of ${formatCount(topColumns.of)} ` +
          'by permutation importance within the training rows.',
      ]
    : [];

function rowsSetAside({ notices, experiment: { dropClasses } }: Methods): string[] {
  const dropped = `The ${dropClasses.length === 1 ? 'class' : 'classes'} ${named(dropClasses)} counted as missing.`;
  const messages = notices.filter(({ code }) => ROWS_SET_ASIDE.has(code)).map(({ message }) => message);
  // A sentence in a paper does not begin with a numeral.
  const counts = messages.map((message) => message.replace(/^(?=\d)/, 'In all, '));
  return dropClasses.length > 0 ? [dropped, ...counts] : counts;
}

function split({ experiment, rows, target, testFile, notices }: Methods): string {
  const { splitBy, splitColumn = '', stratify, seed } = experiment;
  if (rows.test === 0) {
    const why = notices.some(({ code }) => code === 'too-few-test-rows') ? ', being too few to spare a test set' : '';
    return `All ${plural(rows.train, 'row')} were used for training${why} (seed ${seed}).`;
  }
  if (testFile !== null) {
    return (
      `The model was trained on ${plural(rows.train, 'row')} (seed ${seed}) and tested on ` +
      `${plural(rows.test, 'row')} from a separate file, ${testFile}.`
    );
  }
  const how = {
    random: `at random${stratify && target.task === 'classification' ? ', stratified by class,' : ''}`,
    group: `by whole groups of ${quoted(splitColumn)}`,
    time: `in the order of ${quoted(splitColumn)}, with the latest held out,`,
    marker: `as marked in ${quoted(splitColumn)}`,
  }[splitBy === 'auto' ? 'random' : splitBy];
  const share = formatPercent(rows.test / (rows.train + rows.test), 0);
  return (
    `The rows were split ${how} into ${formatCount(rows.train)} for training and ${formatCount(rows.test)} ` +
    `(${share}) for testing (seed ${seed}).`
  );
}

const weighting = ({ experiment: { weight } }: Methods): string[] =>
  weight === undefined
    ? []
    : [
        `Rows were weighted by ${quoted(weight)} in training and in all scores, and confidence intervals used Kish's effective sample size.`,
      ];

const rates = ({ experiment: { exposure } }: Methods): string[] =>
  exposure === undefined
    ? []
    : [
        `The model learned a rate per unit of ${quoted(exposure)}, and was scored on counts: that rate times a row's exposure.`,
      ];

const whySplit = ({ splitReason, testFile, rows }: Methods): string[] =>
  splitReason && testFile === null && rows.test > 0 ? ['This split was chosen automatically.', splitReason] : [];

function preparation({ experiment: { missing, center, scale }, preparation: { incomplete, pooled } }: Methods) {
  const standardised = [...(center ? ['centred'] : []), ...(scale ? ['scaled to unit variance'] : [])];
  const lacking = incomplete.length > 4 ? plural(incomplete.length, 'variable') : named(incomplete);
  const gaps = `values missing from ${lacking}`;
  const steps = [
    incomplete.length > 0 && missing === 'impute' && `${gaps} were replaced by the median or mode`,
    standardised.length > 0 && `numeric variables were ${listOf(standardised)}`,
    pooled.length > 0 && `rare levels of ${named(pooled)} were pooled`,
  ].filter((step) => step !== false);
  return [
    steps.length > 0 && `Using the training rows only, ${listOf(steps)}.`,
    incomplete.length > 0 && missing === 'keep' && `Each split learned which way to send the ${gaps}.`,
  ].filter((sentence) => sentence !== false);
}

/** The data, the rows and columns left out, the split and the preparation. */
export const dataSentences = (methods: Methods): string[] => [
  aim(methods),
  ...columnsLeftOut(methods),
  ...columnsKept(methods),
  ...rowsSetAside(methods),
  ...classes(methods),
  split(methods),
  ...whySplit(methods),
  ...weighting(methods),
  ...rates(methods),
  ...preparation(methods),
];
