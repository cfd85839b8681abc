import * as vscode from 'vscode';
import type { Experiment } from '../core/experiment';
import { hasSetting, KINDS } from '../core/kinds';

/** Each milestone completes a step of the walkthrough in package.json, wherever the user reaches it. */
type Milestone = 'sample' | Experiment['model'] | 'depth' | 'tunedForest';

export function reach(milestone: Milestone): void {
  void vscode.commands.executeCommand('setContext', `coppice.reached.${milestone}`, true);
}

export function reachMilestonesOf({ model, maxDepth, tuning }: Experiment): void {
  reach(model);
  if (KINDS[model].choosesDepth && maxDepth !== 'auto') reach('depth');
  if (hasSetting(model, 'bootstrap') && tuning) reach('tunedForest');
}
