import { formatFigure } from '../../../src/core/cells/clock';
import { classInWords } from '../../../src/core/explain/nodes/outcome-words';
import type { Target } from '../../../src/core/prepare/target/target';
import { formatNumber, formatPercent } from '../../../src/core/words';

/** How a model's output and changes in it are written. Probabilities are in percent, and their changes in points. */
export function outputWords({ task, name, classes, clock }: Target, output: number) {
  const isNumber = task === 'regression';
  const scale = isNumber ? 1 : 100;
  const size = (change: number) => (isNumber ? formatNumber(Math.abs(change), 3) : Math.abs(100 * change).toFixed(1));
  return {
    scale,
    subject: isNumber ? `predicted ${name}` : `probability of ${classInWords(name, classes[output])}`,
    level: (value: number) => (isNumber ? formatFigure({ clock }, value) : formatPercent(Math.max(0, value))),
    size,
    change: (change: number) => (change === 0 ? '0' : `${change < 0 ? '−' : '+'}${size(change)}`),
    unit: isNumber ? '' : ' points',
  };
}

/** The classes that a row's reasons can be about. Of two, following the prediction would only flip the signs. */
export const classOptions = (classes: string[]) =>
  [...(classes.length > 2 ? [null] : []), ...classes].map((value) => ({ value, label: value ?? 'The predicted one' }));
