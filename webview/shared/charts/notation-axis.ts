import type { Notated } from '../../../src/core/numbers';

const SECONDS = 'round(abs(datum.value) * 3600)';
const part = (count: string) => `":" + pad(${count} % 60, 2, "0", "left")`;
const labelExpr =
  `(datum.value < 0 ? "-" : "") + floor(${SECONDS} / 3600) + ${part(`floor(${SECONDS} / 60)`)} + ` +
  `(${SECONDS} % 60 ? ${part(SECONDS)} : "")`;

const LABELS = {
  minute: labelExpr,
  second: labelExpr,
  ungrouped: 'replace(datum.label, /,/g, "")',
  'yes-no': 'datum.value === 0 ? "no" : datum.value === 1 ? "yes" : ""',
  day: 'utcFormat(utc(2001, 0, clamp(datum.value, 1, 365)), "%-d %b")',
};

/** For an axis of numbers: labels such as 14:30 if they are times, 1900 if they are years, and 15 Mar for days. */
export const notationAxis = ({ notation }: Notated) =>
  notation && { labelExpr: LABELS[notation], ...(notation === 'yes-no' && { values: [0, 1] }) };
