import type { Experiment } from '../../experiment';
import type { Fix, Notice } from '../../notice';
import { distinctValues } from '../../table/column-values';
import type { Column } from '../../table/table';
import { either, say, setting } from '../../wording';
import { quoted } from '../../words';
import type { Problem } from '../problem';
import { isCount } from '../target/count-shape';

const MOST_DISTINCT = 1000;
const COUNT_NAME = /(^| )(counts?|n|nb|num|number|claims|cases|deaths|events|incidents|accidents|visits)( |$)/;
/** Patterns for the name of an exposure column, the likeliest first. */
const EXPOSURE_NAMES = [
  /(^| )(expos\w*|expo|at risk|p ?(years|yrs)|(person|policy|patient) (years?|months?|days?|time))( |$)/,
  /(^| )(duration|follow ?up|population|pop|holders|insured|effort)( |$)/,
];

/** "ClaimNb" and "claim_nb" are both "claim nb". */
const wordsOf = ({ name }: Pick<Column, 'name'>): string =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .toLowerCase();

function likelyExposure(columns: Column[]): Column | undefined {
  const named = EXPOSURE_NAMES.flatMap((pattern) => columns.filter((column) => pattern.test(wordsOf(column))));
  return named.find((column) => column.type === 'number' && column.values.every((value) => value >= 0));
}

/** Suggests the Poisson criterion for a target that counts events, and an exposure if a column is named like one. */
export function countNotices({ target, train }: Problem, settings: Experiment): Notice[] {
  if (target.task !== 'regression' || target.notation || settings.exposure !== undefined) return [];
  const isPoisson = target.loss === 'poisson';
  if (target.loss && !isPoisson) return [];
  const values = distinctValues(train.y, MOST_DISTINCT);
  if (!values?.every((value) => value >= 0 && Number.isInteger(value))) return [];
  if (!isPoisson && !COUNT_NAME.test(wordsOf(target)) && !isCount(values, train.y)) return [];

  const exposure = likelyExposure(train.columns)?.name;
  if (isPoisson && exposure === undefined) return [];
  const fixes: Fix[] = isPoisson ? [] : [{ label: 'Use Poisson', patch: { criterion: 'poisson' } }];
  const poisson = isPoisson
    ? ''
    : say`, which the Poisson criterion suits${either({ terminal: ' (--criterion poisson)', editor: '' })}`;
  let rate = say``;
  if (exposure !== undefined) {
    fixes.unshift({ label: `Use Poisson, per unit of ${exposure}`, patch: { criterion: 'poisson', exposure } });
    rate = say` If it grows in step with ${quoted(exposure)}, give that as ${setting('exposure')} to learn a rate.`;
  }
  const wording = say`${quoted(target.name)} looks like a count${poisson}.${rate}`;
  return [{ code: 'count-target', severity: 'info', column: target.name, ...wording, fixes }];
}
