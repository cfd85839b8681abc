/** The columns of a table that scores each class against the rest. */
export const CLASS_MEASURES = ['precision', 'sensitivity', 'specificity', 'f1', 'auc'] as const;
