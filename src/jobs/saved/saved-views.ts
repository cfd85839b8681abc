import { type Part, withoutParts } from '../../core/table/part';
import { visibleTree, type Opening, type TreeContext } from '../../core/explain/nodes/visible-tree';
import type { PermutationImportance } from '../../core/explain/importance/permutation';
import type { Experiment } from '../../core/experiment';
import { treesPerRound } from '../../core/model/ensemble';
import type { Model } from '../../core/model/model';
import type { Tree } from '../../core/model/tree';
import { reportParagraph } from '../../core/report/paragraph';
import { standInColumns } from '../../core/model-file/stand-in-columns';
import { typicalTree } from '../../core/explain/sentences';
import type { EvaluateResult } from '../train/evaluate';
import type { Job } from '../job';
import type { SavedModel } from './model-file';
import { overviewOf, type OverviewResult } from '../explain/overview';
import { sessionModel } from './session-model';
import type { TrainResult } from '../train/train';
import { notatedFeatures, type TreeViewResult } from '../explain/tree-view';

// The panel's views of a session whose file is a saved model.

export interface SavedFacts extends Pick<Model, 'target' | 'settings'>, Pick<SavedModel, 'data'> {
  experiment: Experiment;
  /** In the data file's order, where that is known. */
  features: string[];
  /** The columns whose words the model stores, and those for which it stores each code's target mean. */
  holds: { words: string[]; means: string[] };
  /** Null, like the report, where the file has none that this release can show. */
  summary: TrainResult | null;
  report: { paragraph: string; evaluation: EvaluateResult; importance: PermutationImportance | null } | null;
}

type NoInput = Record<string, never>;

export const savedFacts: Job<NoInput, SavedFacts> = async (_, context) => {
  const { model, data, experiment, summary } = await sessionModel(context);
  const report = summary?.report ?? null;
  const columnsWith = (kind: Part['kind']) => [
    ...new Set(model.features.flatMap(({ part }) => (part?.kind === kind ? part.column : []))),
  ];
  return {
    target: model.target,
    settings: model.settings,
    data,
    experiment,
    features: summary?.result.features ?? withoutParts(model.features).map(({ name }) => name),
    holds: { words: columnsWith('word'), means: columnsWith('mean') },
    summary: summary?.result ?? null,
    report: report && {
      paragraph: reportParagraph(report),
      evaluation: report.evaluation,
      importance: report.importance,
    },
  };
};

function savedContext({ model, profiles, summary }: SavedModel, tree: Tree): TreeContext {
  const { features, target, settings, decision, combination } = model;
  const columns = standInColumns(features, profiles, tree, summary?.report?.preparation.incomplete ?? []);
  return { features, columns, target, criterion: settings.criterion, decision, combination };
}

export const savedOverview: Job<NoInput, OverviewResult> = async (_, context) => {
  const saved = await sessionModel(context);
  const { trees, settings } = saved.model;
  const index = typicalTree(saved.model);
  const tree = trees[index];
  return { ...overviewOf(savedContext(saved, tree), settings, saved.model, tree), tree: index, distribution: null };
};

/** `tree` counts from 0, and is capped at the last tree. */
export const savedTree: Job<{ tree: number; opening: Opening }, TreeViewResult> = async (input, context) => {
  const saved = await sessionModel(context);
  const { trees, features } = saved.model;
  const tree = trees[Math.min(input.tree, trees.length - 1)];
  return {
    ...visibleTree(savedContext(saved, tree), tree, input.opening),
    rowPath: null,
    treesPerRound: treesPerRound(saved.model.combination),
    combination: saved.model.combination,
    notated: notatedFeatures(features),
  };
};
