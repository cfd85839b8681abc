import { NULL_SPELLINGS } from './missing';

const TRUE = /^(true|t|yes|y|1)$/i;
const FALSE = /^(false|f|no|n|0)$/i;
const NUMBER = /^-?\d{1,15}(\.\d+)?$/;

/**
 * For each level, how it prints once a database or data frame has stored its column as booleans or numbers: "yes" as
 * true or 1, "08123" as 8123 or 8123.0. A spelling that two levels share is left out.
 */
export function typedSpellings({ levels }: { levels: readonly string[] }): string[][] {
  const values = levels.filter((level) => !NULL_SPELLINGS.includes(level));
  const areFlags = values.every((level) => TRUE.test(level) || FALSE.test(level));
  const areNumbers = values.every((level) => NUMBER.test(level));
  const spellings = levels.map((level) => {
    if (NULL_SPELLINGS.includes(level)) return [];
    if (areFlags) return TRUE.test(level) ? ['true', '1', '1.0'] : ['false', '0', '0.0'];
    if (!areNumbers) return [];
    const number = Number(level);
    return Number.isInteger(number) ? [`${number}`, `${number}.0`] : [`${number}`];
  });
  const all = spellings.flat();
  const labels = new Set(levels.map((level) => level.toLowerCase()));
  return spellings.map((own) => own.filter((text) => !labels.has(text) && all.indexOf(text) === all.lastIndexOf(text)));
}

/** The numbers that two levels would both become, as 07 and 7 do, or 1.1 and 1.10. */
export function sharedNumbers(labels: readonly string[]): number[] {
  const numbers = Float64Array.from(
    labels.filter((level) => NUMBER.test(level)),
    Number,
  ).sort();
  return [...new Set(numbers.filter((number, at) => number === numbers[at - 1]))];
}
