import { rankColumn } from '../../table/ranks';
import type { Column } from '../../table/table';

/**
 * Whether the column is the target with other labels or units: their values correspond one to one, and for a continuous
 * target in the same or the opposite order. Up to a tenth of the column may be blank.
 */
export function restatesTarget(column: Column, target: Column, rows: Uint32Array, isRegression: boolean): boolean {
  const [own, theirs] = [column, target].map((ranked) => rankColumn(ranked, rows));
  const partner = new Uint32Array(own.values.length);
  const taken = new Uint8Array(theirs.values.length);
  let blanks = 0;
  for (let i = 0; i < rows.length; i++) {
    const code = own.codes[i];
    const other = theirs.codes[i];
    if (code === 0) blanks++;
    else if (partner[code] !== other) {
      if (partner[code] !== 0 || taken[other]) return false;
      partner[code] = other;
      taken[other] = 1;
    }
  }
  if (blanks > 0.1 * rows.length || partner.length < 3) return false;
  if (!isRegression || 3 * partner.length <= rows.length) return true;
  const rises = partner[2] > partner[1];
  return partner.every((other, code) => code < 2 || other > partner[code - 1] === rises);
}
