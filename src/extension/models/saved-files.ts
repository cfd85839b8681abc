import * as vscode from 'vscode';
import { isExperimentFile } from '../../core/experiment-file';
import { SessionClient } from '../../jobs/remote/client';
import type { SavedCard } from '../../jobs/saved/scorecard';
import { exists, fileName, readBytes } from '../files/editor-source';
import { placeAfter, placeBefore, renameLog } from '../files/renames';
import { explainFailure } from '../failures';
import { workerScriptOf } from '../worker-script';
import type { Item } from './entries';
import { readExperiment } from '../runs/experiment-files';
import { runHistory } from '../runs/run-history';

export const SAVED_FILES = '**/*.{coppice,coppice.json}';
const MOST_FILES = 2000;

/** A model records only its data's name. That file was most likely beside it, and either may have moved since. */
async function dataOf(model: vscode.Uri, savedAt: number, name: string): Promise<vscode.Uri> {
  const beside = (file: vscode.Uri) => vscode.Uri.joinPath(file, '..', name);
  const renames = renameLog.since(savedAt);
  const places = [placeAfter(beside(placeBefore(model, renames)), renames), beside(model), renameLog.findNamed(name)];
  for (const place of places) if (place && (await exists(place))) return place;
  return beside(model);
}

/** Finds the workspace's experiments and models. Models are read on a worker, once for each version of the file. */
export class SavedFiles {
  private readonly models = new Map<string, { version: string; saved: SavedCard }>();

  constructor(private readonly extensionUri: vscode.Uri) {}

  async list(): Promise<Item[]> {
    const uris = await vscode.workspace.findFiles(SAVED_FILES, '**/node_modules/**', MOST_FILES);
    // The client starts its thread only if there is a model to read.
    const client = new SessionClient(workerScriptOf(this.extensionUri), {
      kind: 'text',
      name: '',
      version: '',
      text: '',
    });
    const items: Item[] = [];
    for (const uri of uris.toSorted((a, b) => a.path.localeCompare(b.path))) {
      const reading = isExperimentFile(uri.path) ? this.experiment(uri) : this.model(uri, client);
      try {
        items.push(await reading);
      } catch (error) {
        if (await exists(uri)) items.push({ kind: 'broken', uri, reason: explainFailure(error) });
      }
    }
    client.dispose();
    return items;
  }

  private async experiment(uri: vscode.Uri): Promise<Item> {
    const { data, experiment } = await readExperiment(uri);
    return { kind: 'experiment', uri, data, experiment, card: runHistory.cardOf(data, experiment) };
  }

  private async model(uri: vscode.Uri, client: SessionClient): Promise<Item> {
    const { mtime, size } = await vscode.workspace.fs.stat(uri);
    const version = `${mtime} ${size}`;
    let known = this.models.get(uri.toString());
    if (known?.version !== version) {
      const file = uri.scheme === 'file' ? uri.fsPath : await readBytes(uri);
      known = { version, saved: await client.run('savedScorecard', { name: fileName(uri), file }) };
      this.models.set(uri.toString(), known);
    }
    const { dataName, card } = known.saved;
    return { kind: 'model', uri, data: await dataOf(uri, mtime, dataName), card };
  }
}
