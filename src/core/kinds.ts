export const MODEL_KINDS = ['tree', 'forest', 'boosted'] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

/** The settings that only some kinds of model have. */
export const OWN_SETTINGS = ['trees', 'bootstrap', 'ccpAlpha', 'edits', 'learningRate', 'maxLeaves'] as const;
export type OwnSetting = (typeof OWN_SETTINGS)[number];

/** What the front ends need to know about a kind of model. Its `Learner` does the fitting. */
interface KindInfo {
  /** `name` is for a sentence, as in "a random forest", and `label` is for a button. */
  name: string;
  label: string;
  settings: readonly OwnSetting[];
  /** Whether an automatic depth is chosen by cross-validation. If not, the depth is unlimited. */
  choosesDepth: boolean;
  /** Whether each tree corrects the earlier ones. A smaller model then has fewer rounds, not shallower trees. */
  hasRounds: boolean;
}

export const KINDS: Record<ModelKind, KindInfo> = {
  tree: { name: 'decision tree', label: 'Tree', settings: ['ccpAlpha', 'edits'], choosesDepth: true, hasRounds: false },
  forest: {
    name: 'random forest',
    label: 'Forest',
    settings: ['trees', 'bootstrap'],
    choosesDepth: false,
    hasRounds: false,
  },
  boosted: {
    name: 'boosted model',
    label: 'Boosted',
    settings: ['trees', 'learningRate', 'maxLeaves'],
    choosesDepth: false,
    hasRounds: true,
  },
};

export const hasSetting = (kind: ModelKind, setting: OwnSetting): boolean => KINDS[kind].settings.includes(setting);

/** Whether the setting with this key has an effect on this kind of model. */
export const appliesTo = (kind: ModelKind, key: string): boolean =>
  OWN_SETTINGS.every((setting) => setting !== key || hasSetting(kind, setting));

export const hasManyTrees = (kind: ModelKind): boolean => hasSetting(kind, 'trees');

/** As in "a tree" or "a forest". */
export const shortName = (kind: ModelKind): string => (KINDS[kind].hasRounds ? KINDS[kind].name : kind);

/** What `settings.trees` counts. */
export const treeUnit = (kind: ModelKind): string => (KINDS[kind].hasRounds ? 'round' : 'tree');

/** Such as "Random forest". */
export const kindTitle = (kind: ModelKind): string =>
  (KINDS[kind].hasRounds ? 'boosted trees' : KINDS[kind].name).replace(/^./, (first) => first.toUpperCase());
