import { type Clocked, formatFigure } from '../../cells/clock';
import type { Target } from '../../prepare/target/target';
import { formatNumber, formatPercent } from '../../words';
import type { VisibleNode } from './visible-tree';

const MEANINGLESS_ALONE = /^([-+<>=]*[\d.,]+\w?|yes|no|true|false|.)$/i;

/** A class as it reads without context: "Gentoo", but "survived = 1". */
export const classInWords = (target: string, label: string): string =>
  MEANINGLESS_ALONE.test(label) ? `${target} = ${label}` : label;

/** A whole percentage that says 0% only for none and 100% only for all. */
export function formatShare(part: number, whole: number): string {
  const share = part / whole;
  if (share > 0 && share < 0.005) return '<1%';
  if (share < 1 && share >= 0.995) return '>99%';
  return formatPercent(share, 0);
}

/** A mean with as many digits as its spread makes meaningful: 790 ± 240, but 2007.42 ± 0.8. */
export function formatMean({ mean, spread, clock }: { mean: number; spread: number } & Clocked): string {
  if (clock) return formatFigure({ clock }, mean);
  const digits = Math.ceil(Math.log10(Math.abs(mean) / spread)) + 2;
  if (Math.abs(mean) >= 1000 && (digits <= 4 || Number.isInteger(mean))) return formatNumber(mean, 3);
  return formatNumber(mean, digits > 3 ? Math.min(digits, 7) : 3);
}

/** What the tree would answer if it stopped at this node. */
export function predictionInWords(target: Target, { outcome }: VisibleNode): string {
  if (outcome.kind === 'number') return `${target.name} ≈ ${formatMean(outcome)}`;
  return classInWords(target.name, target.classes[outcome.predicted]);
}
