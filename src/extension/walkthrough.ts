import * as vscode from 'vscode';
import type { Experiment } from '../core/experiment';
import { hasSetting, KINDS } from '../core/kinds';

/** Each ticks off a step of the manifest's walkthrough, wherever in the editor it was reached. */
type Milestone = 'sample' | Experiment['model'] | 'depth' | 'tunedForest';

export function reach(milestone: Milestone): void {
  void vscode.commands.executeCommand('setContext', `coppice.reached.${milestone}`, true);
}

export function reachMilestonesOf({ model, maxDepth, tuning }: Experiment): void {
  reach(model);
  if (KINDS[model].choosesDepth && maxDepth !== 'auto') reach('depth');
  if (hasSetting(model, 'bootstrap') && tuning) reach('tunedForest');
}
