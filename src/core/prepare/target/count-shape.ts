/**
 * Whether the cells look like counts of events: 0, 1, 2 and so on, ever rarer after an early peak, down to a thin tail.
 * Class codes instead start at 1, are about equally common, or rise again. `values` are the distinct ones, ascending.
 */
export function isCount(values: number[], cells: ArrayLike<number>): boolean {
  if (values[0] !== 0 || values[1] !== 1 || values[2] !== 2) return false;
  const rows = values.map(() => 0);
  for (let row = 0; row < cells.length; row++) if (cells[row] >= 0) rows[values.indexOf(cells[row])]++;
  const tail = rows.slice(rows.indexOf(Math.max(...rows)));
  const last = tail[tail.length - 1];
  // A frequency may exceed the one before it by two standard errors.
  const falls = tail.every((count, at) => at === 0 || count <= tail[at - 1] + 2 * Math.sqrt(tail[at - 1]));
  // A short tail, or one that does not start at 0, is weaker evidence and must fall further.
  const fall = tail.length > 3 && tail.length === rows.length ? 5 : 10;
  return tail.length >= Math.max(3, rows.length / 2) && falls && last * fall <= tail[0] && last * 2 <= tail[1];
}
