import { classInWords, perUnit } from '../../../src/core/explain/nodes/outcome-words';
import { formatDecimal, formatFigure, formatNumber, formatPercent } from '../../../src/core/numbers';
import type { Target } from '../../../src/core/prepare/target/target';

/** How a model's output and changes in it are written. Probabilities are in percent, and their changes in points. */
export function outputWords(target: Target, output: number) {
  const { task, name, classes, notation } = target;
  const isNumber = task === 'regression';
  const scale = isNumber ? 1 : 100;
  const size = (change: number) =>
    isNumber ? formatNumber(Math.abs(change), 3) : formatDecimal(Math.abs(100 * change), 1);
  return {
    scale,
    subject: isNumber ? `predicted ${name}${perUnit(target)}` : `probability of ${classInWords(name, classes[output])}`,
    level: (value: number) => (isNumber ? formatFigure({ notation }, value) : formatPercent(Math.max(0, value))),
    size,
    change: (change: number) => (change === 0 ? '0' : `${change < 0 ? '−' : '+'}${size(change)}`),
    unit: isNumber ? '' : ' points',
  };
}

/** The classes that a row's reasons can be about. Of two, following the prediction would only flip the signs. */
export const classOptions = (classes: string[]) =>
  [...(classes.length > 2 ? [null] : []), ...classes].map((value) => ({ value, label: value ?? 'The predicted one' }));
