import { Draws } from '../../../src/core/random';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv } from '../../support/session';

/** CSV text from a function for each column, which gets the row's index, the cells to its left and a random number. */
export function generate(count, makers) {
  const draws = new Draws().restart(7);
  const rows = Array.from({ length: count }, (_, index) => {
    const row = {};
    for (const [name, make] of Object.entries(makers)) row[name] = make(index, row, draws.fraction());
    return Object.values(row);
  });
  return toCsv(Object.keys(makers), rows);
}

export const noise = (_, __, random) => random;
export const coin = (_, __, random) => (random < 0.5 ? 'cat' : 'dog');

export const problemOf = (text, settings = {}) =>
  openSession(textSource(text)).problem({ target: 'y', ...settings }, serialRunner());

export const codesOf = (problem) => problem.notices.map(({ code }) => code);
export const featuresOf = (problem) => problem.train.columns.map(({ name }) => name);
export const noticeOf = (problem, code) => problem.notices.find((notice) => notice.code === code);
