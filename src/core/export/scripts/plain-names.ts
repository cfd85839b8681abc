import type { Recipe } from './recipe';

const RESERVED = 'if else repeat while function for next break in true false null inf nan na'.split(' ');

/** What the script calls a column. */
export type Naming = (column: string) => string;

/** Gives each column a plain identifier, since R's formulas and Spark's estimators reject many names even quoted. */
export function plainNames({ columns }: Recipe): Naming {
  const taken = new Set(RESERVED);
  const names = new Map(
    columns.map(({ name, field }) => {
      const words =
        name
          .normalize('NFKD')
          .replace(/\p{M}/gu, '')
          .toLowerCase()
          .match(/[a-z\d]+/g) ?? [];
      let plain =
        words
          .join('_')
          .slice(0, 60)
          .replace(/^(?=\d)/, 'x') || 'column';
      while (taken.has(plain)) plain += `_${field + 1}`;
      taken.add(plain);
      return [name, plain];
    }),
  );
  return (column) => names.get(column) ?? '';
}
