import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { exists, fileName, openDocument } from '../files/editor-source';
import { showFailure } from '../failures';
import { compare, pickEntries, restoreComparisons } from './comparison';
import { type Entry, idOf, type Item } from './entries';
import { remove, rename } from './manage';
import { ModelsView, type Node } from './models-view';
import { runExperiment, showExperiment } from './run-experiment';
import { renameLog } from '../files/renames';
import { ExperimentPanel } from '../panel/panel';
import { followRenames } from '../runs/follow-renames';
import { runHistory } from '../runs/run-history';

const entriesIn = (nodes: readonly Node[]): Entry[] => [
  ...new Set(nodes.flatMap((node) => (node.kind === 'data' ? node.entries : node.kind === 'broken' ? [] : node))),
];

/** The view keeps the focus, as the Explorer does, so that F2 and Delete work after a click. */
async function open(extensionUri: vscode.Uri, item: Item) {
  const preserveFocus = true;
  if (item.kind === 'experiment') {
    // The card records which kind of model "best" chose.
    const panel = item.card && !item.isStale && ExperimentPanel.showing(item.data, item.card.experiment);
    if (panel && item.experiment.model === 'best') return panel.view.reveal(undefined, preserveFocus);
    return runExperiment(extensionUri, item.uri, preserveFocus);
  }
  if (item.kind !== 'run')
    return void (await vscode.commands.executeCommand('vscode.open', item.uri, { preserveFocus }));
  if (!openDocument(item.data) && !(await exists(item.data))) {
    throw new InputError(`${quoted(fileName(item.data))} is no longer there; restore it to open this run.`);
  }
  await showExperiment(extensionUri, item.data, item.run.card.experiment, preserveFocus);
}

function atLeastOne(items: Item[]): Item[] {
  if (items.length === 0) throw new InputError('No run, experiment or model is selected; click one, then try again.');
  return items;
}

/** The Models view, its commands and Run Experiment. */
export function registerModels({ extensionUri, workspaceState }: vscode.ExtensionContext): vscode.Disposable {
  const models = new ModelsView(extensionUri);
  const view = vscode.window.createTreeView('coppice.models', { treeDataProvider: models, canSelectMany: true });
  const items = (nodes: readonly Node[]) => nodes.filter((node) => node.kind !== 'data');
  /** As in the Explorer: the selection if the focused node is part of it, and otherwise that node alone. */
  const widened = (nodes: readonly Node[]) =>
    nodes.every((node) => view.selection.includes(node)) ? view.selection : nodes;
  const keep = (kept: boolean) => async (nodes: readonly Node[]) => {
    for (const node of nodes) if (node.kind === 'run') runHistory.update(node.run.id, { kept });
  };

  const commands: Record<string, (nodes: readonly Node[]) => Promise<void>> = {
    async open(nodes) {
      for (const item of items(nodes)) await open(extensionUri, item);
    },
    async edit(nodes) {
      for (const item of items(nodes)) if (item.kind !== 'run') await vscode.window.showTextDocument(item.uri);
    },
    rename: async (nodes) => rename(atLeastOne(items(nodes))[0]),
    delete: async (nodes) => remove(atLeastOne(items(nodes.length > 0 ? widened(nodes) : []))),
    keep: keep(true),
    release: keep(false),
    refresh: async () => models.refresh(),
    async compare(nodes) {
      const selected = entriesIn(items(widened(nodes)));
      const isSelected = (entry: Entry) => selected.some((other) => idOf(other) === idOf(entry));
      const chosen = selected.length > 1 ? selected : await pickEntries(entriesIn(await models.roots()), isSelected);
      await compare(extensionUri, chosen);
    },
  };

  return vscode.Disposable.from(
    models,
    view,
    restoreComparisons(extensionUri),
    runHistory.attach(workspaceState),
    renameLog.attach(workspaceState),
    followRenames(),
    vscode.commands.registerCommand('coppice.runExperiment', (uri) =>
      runExperiment(extensionUri, uri instanceof vscode.Uri ? uri : undefined).catch(showFailure),
    ),
    // A menu passes the clicked node and any wider selection. Keys and the title's buttons pass the focused node.
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`coppice.models.${name}`, (...given: (Node | Node[] | undefined)[]) =>
        run([...new Set(given.flat())].filter((node): node is Node => !!node?.kind)).catch(showFailure),
      ),
    ),
  );
}
