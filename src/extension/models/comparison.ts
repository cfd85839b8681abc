import * as vscode from 'vscode';
import { type Contender, headline, type Scorecard } from '../../core/compare/scorecard';
import { Cancelled, InputError } from '../../core/errors';
import { firstTried, hasKind } from '../../core/experiment';
import { quoted } from '../../core/words';
import { fileName, tableName } from '../files/editor-source';
import { showFailure } from '../failures';
import { FileSession } from '../session/file-session';
import { showPage } from '../panel/page';
import { runShown } from '../panel/panel-actions';
import { plainText } from '../plain-text';
import type { PanelMessage, SavedState } from '../protocol';
import { saveBeside } from '../files/save-file';
import { type Entry, nameOf } from './entries';
import { runHistory } from '../runs/run-history';
import { say } from '../../core/wording';

/** A chart with more lines than this is unreadable. */
const MOST_CONTENDERS = 8;

const COMPARISON_TYPE = 'coppice.comparison';

/** The page keeps this as its state, so that it outlives a window reload. */
interface Comparison {
  contenders: Contender[];
  /** The URI of the file beside which charts are saved. */
  beside: string;
}

export interface ComparisonMessage extends Comparison {
  type: 'comparison';
}

/** Runs an experiment that has no scores yet. */
async function cardFor(extensionUri: vscode.Uri, entry: Entry): Promise<Scorecard> {
  if (entry.card) return entry.card;
  if (entry.kind !== 'experiment') {
    throw new InputError(`${quoted(nameOf(entry))} holds no scores; save the model again, or compare without it.`);
  }
  const { data, experiment: asked } = entry;
  const session = new FileSession(extensionUri, data);
  const title = plainText(`Running ${quoted(nameOf(entry))}`);
  try {
    const experiment = firstTried(asked);
    if (!hasKind(asked))
      experiment.model = (await runShown(title, session, 'findBest', { experiment })).best ?? experiment.model;
    const card = await runShown(title, session, 'scorecard', { experiment });
    runHistory.holdScores(data, asked, card);
    return card;
  } catch (error) {
    throw error instanceof InputError ? new InputError(say`In ${quoted(nameOf(entry))}: ${error}`) : error;
  } finally {
    session.dispose();
  }
}

/** Asks which models to compare, when fewer than two are selected. */
export async function pickEntries(all: Entry[], isSelected: (entry: Entry) => boolean): Promise<Entry[]> {
  if (all.length < 2) throw new InputError('A comparison needs two models; train another first.');
  const items = all.map((entry) => ({
    label: plainText(nameOf(entry)),
    description: plainText([entry.card && headline(entry.card), fileName(entry.data)].filter(Boolean).join(' · ')),
    picked: isSelected(entry),
    entry,
  }));
  const options = { title: 'Compare Models', placeHolder: 'Tick two or more', canPickMany: true } as const;
  const picked = await vscode.window.showQuickPick(items, options);
  if (!picked) throw new Cancelled();
  return picked.map(({ entry }) => entry);
}

export async function compare(extensionUri: vscode.Uri, entries: Entry[]): Promise<void> {
  if (entries.length < 2 || entries.length > MOST_CONTENDERS) {
    throw new InputError(`A comparison holds two to ${MOST_CONTENDERS} models; select that many.`);
  }
  const contenders: Contender[] = [];
  for (const entry of entries) {
    const card = await cardFor(extensionUri, entry);
    contenders.push({ name: nameOf(entry), dataName: tableName(entry.data, card.experiment.sheet), card });
  }
  const view = vscode.window.createWebviewPanel(COMPARISON_TYPE, 'Coppice: Comparison', vscode.ViewColumn.Active);
  show(extensionUri, view, { contenders, beside: entries[0].data.toString() });
}

export const restoreComparisons = (extensionUri: vscode.Uri): vscode.Disposable =>
  vscode.window.registerWebviewPanelSerializer(COMPARISON_TYPE, {
    async deserializeWebviewPanel(view, state: SavedState | undefined) {
      const comparison = state?.view?.comparison as Comparison | undefined;
      if (comparison) show(extensionUri, view, comparison);
      else view.dispose();
    },
  });

function show(extensionUri: vscode.Uri, view: vscode.WebviewPanel, comparison: Comparison) {
  const { webview } = view;
  showPage(view, extensionUri, 'comparison');
  const listener = webview.onDidReceiveMessage((message: PanelMessage) => {
    if (message.type === 'ready')
      void webview.postMessage({ type: 'comparison', ...comparison } satisfies ComparisonMessage);
    else if (message.type === 'save') saveBeside(vscode.Uri.parse(comparison.beside), message.file).catch(showFailure);
    else if (message.type === 'failure') showFailure(new InputError(message.message));
  });
  view.onDidDispose(() => void listener.dispose());
}
