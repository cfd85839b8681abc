import { perUnit } from '../../../src/core/explain/nodes/outcome-words';
import { classInWords } from '../../../src/core/words';
import { linkWords } from '../../../src/core/explain/shap/scale-words';
import type { Link } from '../../../src/core/model/ensemble';
import { formatDecimal, formatFigure, formatNumber, formatPercent } from '../../../src/core/numbers';
import type { Target } from '../../../src/core/prepare/target/target';

/** How a model's output and changes in it are written. Probabilities are in percent, and their changes in points. */
export function outputWords(target: Target, output: number, link: Link = 'identity') {
  const { task, name, classes, notation } = target;
  const isNumber = task === 'regression';
  const linked = linkWords(link);
  const isPlain = isNumber || linked !== null;
  const scale = isPlain ? 1 : 100;
  const about = isNumber ? `predicted ${name}${perUnit(target)}` : classInWords(name, classes[output]);
  const size = (change: number) =>
    isPlain ? formatNumber(Math.abs(change), 3) : formatDecimal(Math.abs(100 * change), 1);
  return {
    scale,
    subject: isNumber && !linked ? about : `${linked?.name ?? 'probability'} of ${about}`,
    /** The subject without the target's name, such as "probability". */
    quantity: linked?.name ?? (isNumber ? 'prediction' : 'probability'),
    note: linked?.note,
    level: (value: number) =>
      linked
        ? formatNumber(value, 3)
        : isNumber
          ? formatFigure({ notation }, value)
          : formatPercent(Math.max(0, value)),
    size,
    change: (change: number) => (change === 0 ? '0' : `${change < 0 ? '−' : '+'}${size(change)}`),
    unit: isPlain ? '' : ' points',
  };
}

/** The classes that SHAP values can explain. With two, "the predicted one" would only flip signs, so it is omitted. */
export const classOptions = (classes: string[]) =>
  [...(classes.length > 2 ? [null] : []), ...classes].map((value) => ({ value, label: value ?? 'The predicted one' }));
