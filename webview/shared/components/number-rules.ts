import { formatCount } from '../../../src/core/numbers';

export interface NumberRules {
  min?: number;
  max?: number;
  step?: number | 'any';
}

const shown = (value: number) => (Number.isInteger(value) ? formatCount(value) : String(value));

/** The message that a field shows when it rejects an entry. */
export function rulesInWords({ min, max, step }: NumberRules): string {
  const kind = step === 'any' ? 'a number' : 'a whole number';
  if (min === undefined) return `Enter ${kind}${max === undefined ? '' : ` up to ${shown(max)}`}.`;
  return max === undefined
    ? `Enter ${kind}, ${shown(min)} or more.`
    : `Enter ${kind} from ${shown(min)} to ${shown(max)}.`;
}
