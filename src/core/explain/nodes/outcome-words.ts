import type { Link } from '../../model/ensemble';
import { formatFigure, formatNumber, isTime, type Notated } from '../../numbers';
import type { Target } from '../../prepare/target/target';
import { classInWords } from '../../words';
import type { VisibleNode } from './visible-tree';

/** A mean with as many digits as its spread makes meaningful: 790 ± 240, but 2007.42 ± 0.8. */
export function formatMean({ mean, spread, notation }: { mean: number; spread: number } & Notated): string {
  if (isTime({ notation })) return formatFigure({ notation }, mean);
  const digits = Math.ceil(Math.log10(Math.abs(mean) / spread)) + 2;
  if (Math.abs(mean) >= 1000 && (digits <= 4 || Number.isInteger(mean))) return formatFigure({ notation }, mean, 3);
  return formatFigure({ notation }, mean, digits > 3 ? Math.min(digits, 7) : 3);
}

/** The suffix for a prediction, which is a rate if the target has an exposure. */
export const perUnit = ({ exposure }: Target): string => (exposure ? ` per unit of ${exposure.name}` : '');

/** What a boosted node adds, with its sign. */
export const formatStep = (step: number): string => `${step > 0 ? '+' : ''}${formatNumber(step, 3)}`;

/** Names the quantity that the boosted trees of one output add up to. */
export function sumInWords(target: Target, link: Link, output: number): string {
  const label = (index: number) => classInWords(target.name, target.classes[index]);
  if (link === 'logit') return `the log-odds of ${label(1)}`;
  if (link === 'softmax') return `the score of ${label(output)}`;
  return `the ${link === 'log' ? 'logarithm of the ' : ''}predicted ${target.name}${perUnit(target)}`;
}

/** What the tree would answer if it stopped at this node. */
export function predictionInWords(target: Target, { outcome }: VisibleNode): string {
  if (outcome.kind === 'number' && outcome.adds) return `a step of ${formatStep(outcome.mean)}`;
  if (outcome.kind === 'number') return `${target.name} ≈ ${formatMean(outcome)}${perUnit(target)}`;
  return classInWords(target.name, target.classes[outcome.predicted]);
}
