import * as vscode from 'vscode';
import type { Experiment } from '../core/experiment';

/** Each ticks off a step of the manifest's walkthrough, wherever in the editor it was reached. */
type Milestone = 'sample' | 'tree' | 'depth' | 'forest' | 'tunedForest';

export function reach(milestone: Milestone): void {
  void vscode.commands.executeCommand('setContext', `coppice.reached.${milestone}`, true);
}

export function reachMilestonesOf({ model, maxDepth, tuning }: Experiment): void {
  reach(model);
  if (model === 'tree' && maxDepth !== 'auto') reach('depth');
  if (model === 'forest' && tuning) reach('tunedForest');
}
