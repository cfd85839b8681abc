export interface Target {
  name: string;
  task: 'classification' | 'regression';
  /** Sorted as scikit-learn sorts them; empty for regression. */
  classes: string[];
  /** The index of the positive class where there are exactly two, else null. */
  positive: number | null;
}
