import type { Labels } from './table';

/** Sorts distinct labels in place by their bytes, which is code point order, with a three-way radix quicksort. */
export function sortLabels({ bytes, starts }: Labels): void {
  const ranges: number[] = [];
  const visit = (first: number, end: number, depth: number) => {
    if (end - first > 1) ranges.push(first, end, depth);
  };
  visit(0, starts.length, 0);
  while (ranges.length > 0) {
    const depth = ranges.pop() ?? 0;
    const end = ranges.pop() ?? 0;
    const first = ranges.pop() ?? 0;
    const pivot = bytes[starts[(first + end) >>> 1] + depth];
    let below = first;
    let above = end;
    for (let at = first; at < above;) {
      const start = starts[at];
      const key = bytes[start + depth];
      if (key < pivot) {
        starts[at++] = starts[below];
        starts[below++] = start;
      } else if (key > pivot) {
        starts[at] = starts[--above];
        starts[above] = start;
      } else at++;
    }
    visit(first, below, depth);
    visit(above, end, depth);
    visit(below, above, depth + 1);
  }
}
