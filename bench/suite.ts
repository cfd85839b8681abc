import type { Case } from './cases';

export interface SuiteOptions {
  cases: Case[];
  files: string;
  runs: number;
  threads: number;
  trees: number;
}

/** Measures one kind of work, and gives its section of the report as Markdown. */
export type Suite = (options: SuiteOptions) => string | Promise<string>;
