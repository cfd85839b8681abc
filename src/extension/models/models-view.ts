import * as vscode from 'vscode';
import { headline, modelInWords, shortHeadline } from '../../core/compare/scorecard';
import { statedSettings } from '../../core/experiment-file';
import { plural, quoted } from '../../core/words';
import { exists, fileName } from '../files/editor-source';
import { showFailure } from '../failures';
import { plainText } from '../plain-text';
import { stemOf } from '../files/suggested-name';
import { SETTLE_MS, watchFile } from '../files/watch-file';
import { ChangedData, filesOf } from './changed-data';
import { type Entry, type DataGroup, idOf, type Item, nameOf, sheetMark } from './entries';
import { runHistory } from '../runs/run-history';
import { SAVED_FILES, SavedFiles } from './saved-files';

export type Node = DataGroup | Item;

const ICONS = { run: 'history', experiment: 'beaker', model: 'package', broken: 'warning' };
const KINDS = { run: 'Run', experiment: 'Saved experiment', model: 'Saved model' };

const STALE = 'The data has changed since these scores were found.';

const oneLine = (text: string) => plainText(text.replace(/\s+/g, ' '));

function tooltipOf(entry: Entry): string {
  const { card } = entry;
  const when = entry.kind === 'run' ? `, ${new Date(entry.run.time).toLocaleString()}` : '';
  const lines = [nameOf(entry), KINDS[entry.kind] + when];
  if (!card) return lines.join('\n');
  const { target, model, tuning, ...settings } = statedSettings(card.experiment);
  return [
    ...lines,
    `${modelInWords(card)} for ${quoted(card.target)}${tuning ? ', tuned' : ''}`,
    `${headline(card)} on ${plural(card.metrics.rows, 'row')}`,
    ...(entry.isStale
      ? [`${STALE} ${entry.kind === 'model' ? 'Train and save the model' : 'Click to run it'} again.`]
      : []),
    ...Object.entries(settings).map(([key, value]) => `${key}: ${JSON.stringify(value).slice(0, 80)}`),
  ].join('\n');
}

/** Puts the distinguishing part first, and drops the data file's name, which the group's heading already shows. */
function shortName(item: Item): string {
  if (item.kind === 'broken') return nameOf(item);
  if (item.kind !== 'run') {
    const [name, start] = [nameOf(item).replace(/\.coppice(\.json)?$/i, ''), `${stemOf(fileName(item.data))}-`];
    return name.startsWith(start) ? `…${name.slice(start.length)}` : name;
  }
  const { name, card } = item.run;
  return name ?? `${sheetMark(card)}${modelInWords(card).toLowerCase()} for ${card.target}`;
}

function scoreOf(item: Item, inWords: typeof headline): string {
  if (item.kind === 'broken') return 'cannot be used';
  return item.card ? inWords(item.card) : item.kind === 'experiment' ? 'not run yet' : 'no scores';
}

/** A narrow list cuts off the end of a line, so the score leads and the name follows. */
function leafItem(node: Item): vscode.TreeItem {
  const isKept = node.kind === 'run' && node.run.kept;
  const mark = node.kind !== 'broken' && node.isStale ? 'data changed · ' : '';
  const item = new vscode.TreeItem(scoreOf(node, shortHeadline));
  item.id = idOf(node);
  item.description = mark + oneLine(shortName(node));
  item.contextValue = isKept ? 'keptRun' : node.kind;
  item.iconPath = mark
    ? new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground'))
    : new vscode.ThemeIcon(isKept ? 'pinned' : ICONS[node.kind]);
  item.tooltip = plainText(node.kind === 'broken' ? node.reason : tooltipOf(node));
  item.accessibilityInformation = { label: `${nameOf(node)}, ${mark}${scoreOf(node, headline)}` };
  item.command = { command: 'coppice.models.open', title: 'Open', arguments: [node] };
  return item;
}

function groupItem({ data }: DataGroup): vscode.TreeItem {
  const item = new vscode.TreeItem(oneLine(fileName(data)), vscode.TreeItemCollapsibleState.Expanded);
  const path = vscode.workspace.asRelativePath(data);
  item.id = `data ${data.toString()}`;
  item.contextValue = 'data';
  item.iconPath = new vscode.ThemeIcon('table');
  item.description = oneLine(path.slice(0, -fileName(data).length - 1));
  item.tooltip = plainText(path);
  return item;
}

/** URIs are compared as strings, because a Uri's JSON includes fields that it caches on first use. */
const contentOf = (nodes: Node[] | undefined) =>
  JSON.stringify(nodes, function (this: Record<string, unknown>, key, value: unknown) {
    const original = this[key];
    return original instanceof vscode.Uri ? original.toString() : value;
  });

/**
 * A model records only its data file's name. If that file is not beside it, the only known file of that name is used.
 */
async function homeOf(entry: Entry, entries: Entry[]): Promise<vscode.Uri> {
  if (entry.kind !== 'model') return entry.data;
  const namesakes = entries.filter(({ kind, data }) => kind !== 'model' && fileName(data) === fileName(entry.data));
  const isClear = new Set(namesakes.map(({ data }) => data.toString())).size === 1;
  return isClear && !(await exists(entry.data)) ? namesakes[0].data : entry.data;
}

/** Each data file's saved models, saved experiments and runs. Nothing is searched or watched until it is shown. */
export class ModelsView implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly files: SavedFiles;
  private readonly changedData: ChangedData;
  private readonly dataWatchers = new Map<string, vscode.Disposable>();
  private watching?: vscode.Disposable;
  private shown?: Promise<Node[]>;
  private scans = 0;
  private timer?: NodeJS.Timeout;
  readonly onDidChangeTreeData = this.changed.event;

  constructor(extensionUri: vscode.Uri) {
    this.files = new SavedFiles(extensionUri);
    this.changedData = new ChangedData(extensionUri);
  }

  getTreeItem(node: Node): vscode.TreeItem {
    return node.kind === 'data' ? groupItem(node) : leafItem(node);
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    if (parent) return parent.kind === 'data' ? parent.entries : [];
    // The list shows at once. The "data changed" marks follow when the data files have been read.
    if (!this.watching) this.refresh();
    this.watching ??= this.watch();
    return (this.shown ??= this.roots());
  }

  async roots(): Promise<Node[]> {
    const saved = await this.files.list();
    const entries: Entry[] = [
      ...saved.filter((item) => item.kind === 'model'),
      ...saved.filter((item) => item.kind === 'experiment'),
      ...runHistory.runs
        .toSorted((a, b) => Number(b.kept ?? false) - Number(a.kept ?? false) || b.time - a.time)
        .map((run): Entry => ({ kind: 'run', run, data: vscode.Uri.parse(run.data), card: run.card })),
    ];
    const groups = new Map<string, DataGroup>();
    for (const entry of entries) {
      const data = await homeOf(entry, entries);
      const group = groups.get(data.toString()) ?? { kind: 'data', data, entries: [] };
      group.entries.push(entry);
      groups.set(data.toString(), group);
    }
    const sorted = [...groups.values()].sort((a, b) => fileName(a.data).localeCompare(fileName(b.data)));
    return [...sorted, ...saved.filter((item) => item.kind === 'broken')];
  }

  refresh(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.rescan().catch(showFailure), SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.scans++;
    this.watching?.dispose();
    this.watchData([]);
    this.changed.dispose();
  }

  /**
   * Reloading the tree detaches an open context menu from its node, so the slow work comes first and the tree reloads
   * only if something changed.
   */
  private async rescan() {
    const scan = ++this.scans;
    const [before, after] = await Promise.all([this.shown, this.roots()]);
    if (scan !== this.scans) return;
    const groups = after.filter((node) => node.kind === 'data');
    this.watchData(groups.flatMap(({ data, entries }) => entries.flatMap(({ card }) => filesOf(data, card))));
    await this.changedData.mark(groups);
    if (scan !== this.scans || contentOf(before) === contentOf(after)) return;
    this.shown = Promise.resolve(after);
    this.changed.fire();
  }

  private watchData(files: vscode.Uri[]) {
    const wanted = new Map(files.map((file) => [file.toString(), file]));
    for (const [key, watcher] of this.dataWatchers) {
      if (wanted.has(key)) continue;
      watcher.dispose();
      this.dataWatchers.delete(key);
    }
    for (const [key, file] of wanted) {
      if (!this.dataWatchers.has(key))
        this.dataWatchers.set(
          key,
          watchFile(file, () => this.refresh()),
        );
    }
  }

  private watch(): vscode.Disposable {
    const { workspace } = vscode;
    const watcher = workspace.createFileSystemWatcher(SAVED_FILES);
    const events: vscode.Event<unknown>[] = [
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete, runHistory.onDidChange],
      // The watcher gets no events for the files in a deleted or renamed folder.
      ...[workspace.onDidDeleteFiles, workspace.onDidRenameFiles, workspace.onDidChangeWorkspaceFolders],
    ];
    // Discarding edits changes the data without a write. As in the panel, typing triggers nothing.
    const refreshIfClean = ({ uri, isDirty, isClosed }: vscode.TextDocument) =>
      (isClosed || !isDirty) && this.dataWatchers.has(uri.toString()) && this.refresh();
    const discards = [
      workspace.onDidCloseTextDocument(refreshIfClean),
      workspace.onDidChangeTextDocument(({ document }) => refreshIfClean(document)),
    ];
    return vscode.Disposable.from(watcher, ...discards, ...events.map((on) => on(() => this.refresh())));
  }
}
