import fc from 'fast-check';
import { toCsv } from './session';

/**
 * Small tables of number and category columns with ties and missing cells (null). The target is last: labels for
 * `classes` of two or more, numbers for 0.
 */
export function randomTable({ classes, missing = true, rows = 40, levels = 5 }) {
  const cell = (values) => (missing ? fc.option(values, { freq: 8 }) : values);
  const number = cell(fc.integer({ min: -12, max: 12 }).map((value) => value / 4));
  const category = cell(fc.integer({ min: 0, max: levels - 1 }).map((level) => `level${level}`));
  const target =
    classes === 0
      ? fc.integer({ min: -500, max: 500 }).map((value) => value / 10)
      : fc.integer({ min: 0, max: classes - 1 }).map((label) => `class${label}`);
  const header = ['a', 'b', 'c', 'd', 'y'];
  return fc
    .array(fc.tuple(number, category, number, category, target), { minLength: 12, maxLength: rows, size: 'max' })
    .filter((data) => new Set(data.map((row) => row[4])).size > 1)
    .map((data) => ({
      data,
      text: toCsv(header, data),
      experiment: {
        target: 'y',
        task: classes === 0 ? 'regression' : 'classification',
        features: ['a', 'b', 'c', 'd'],
        testSize: 0,
        maxDepth: 'none',
        header: true,
        columns: header.slice(0, 4).map((name, index) => ({ name, type: index % 2 ? 'category' : 'number' })),
      },
    }));
}

/** A seeded stream of numbers from 0 up to 1, for data too large to shrink. */
export function randomStream(seed) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
