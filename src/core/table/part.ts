import type { Notated } from '../numbers';

export const DATE_PARTS = ['time-of-day', 'weekday', 'day-of-month', 'day-of-year'] as const;
export type DatePart = (typeof DATE_PARTS)[number];

/** Target encoding: the target's smoothed mean for each level of a large category. Any other value gets the `prior`. */
export interface MeanPart {
  kind: 'mean';
  /** The target's name, or the class whose share this is. */
  of: string;
  /** The index of that class; null for a number. */
  classIndex: number | null;
  /** Codes that are numbers are spelled as JavaScript spells them. */
  levels: string[];
  means: number[];
  prior: number;
}

/** How a part comes from one column of the file. A part is a derived feature, such as a weekday or a word. */
export type Part = { column: string } & ({ kind: DatePart | 'length' } | { kind: 'word'; word: string } | MeanPart);

/** What a feature and its column have in common. */
export interface Derived {
  /** Set on a derived feature. These follow all the file's own columns. */
  part?: Part;
  /** Set on a column that is kept only as the source of its parts. No tree splits on it. */
  isIdle?: boolean;
}

const NOTATION_OF: Partial<Record<Part['kind'], Notated>> = {
  'day-of-year': { notation: 'day' },
  word: { notation: 'yes-no' },
};

/** How the numbers of a part other than a time of day are shown. */
export const partNotation = ({ kind }: Part): Notated => NOTATION_OF[kind] ?? {};

/** The name of the file's column that a feature is, or comes from. */
export const sourceOf = ({ name, part }: Derived & { name: string }): string => part?.column ?? name;

/** The features or columns that are the file's own, not derived. */
export const withoutParts = <Item extends Derived>(items: readonly Item[]): Item[] => items.filter(({ part }) => !part);
