import * as vscode from 'vscode';
import type { Experiment } from '../../core/experiment';
import type { TextRange } from '../../core/read/csv/cell-range';
import type { PlacedNotice } from '../../jobs/data/notices';
import { sameUri } from '../files/editor-source';
import { plainText } from '../plain-text';
import { inEditorWords } from '../../core/wording';

const APPLY_FIX = 'coppice.applyFix';
const SEVERITIES = { info: vscode.DiagnosticSeverity.Information, warning: vscode.DiagnosticSeverity.Warning };

/** The part of a panel that diagnostics need. */
export interface NoticeOwner {
  readonly file: vscode.Uri;
  /** Distinguishes this panel from others on the same file. */
  readonly name: string;
  readonly notices: readonly PlacedNotice[];
  change(patch: Partial<Experiment>): void;
}

export const toRange = ({ start, end }: TextRange): vscode.Range =>
  new vscode.Range(start.line, start.character, end.line, end.character);

function toDiagnostic(notice: PlacedNotice, range: TextRange): vscode.Diagnostic {
  const { severity, code } = notice;
  return Object.assign(new vscode.Diagnostic(toRange(range), inEditorWords(notice), SEVERITIES[severity]), {
    source: 'Coppice',
    code,
  });
}

function fixesAt(range: vscode.Range, owner: NoticeOwner, suffix: string): vscode.CodeAction[] {
  return owner.notices.flatMap((notice) => {
    const touched = notice.ranges.filter((cell) => toRange(cell).intersection(range));
    if (touched.length === 0) return [];
    return (notice.fixes ?? []).map(({ label, patch }) => {
      const title = plainText(`Coppice: ${label}${suffix}`);
      // A fix replaces whole settings, so one from a menu left open would undo newer changes.
      const apply = () => owner.notices.includes(notice) && owner.change(patch);
      return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
        diagnostics: touched.map((cell) => toDiagnostic(notice, cell)),
        command: { title, command: APPLY_FIX, arguments: [apply] },
      });
    });
  });
}

/** Shows the notices of the open panels in their files, and offers their fixes there. */
export class Diagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('coppice');
  private readonly subscriptions = vscode.Disposable.from(
    this.collection,
    vscode.commands.registerCommand(APPLY_FIX, (apply: () => void) => apply()),
    // Match by pattern, since other extensions define and change the language ids of CSV files.
    vscode.languages.registerCodeActionsProvider(
      { pattern: '**' },
      { provideCodeActions: ({ uri }, range) => this.fixes(uri, range) },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );

  constructor(private readonly owners: ReadonlySet<NoticeOwner>) {}

  /** A notice that two panels give for the same cell is shown once. */
  refresh(): void {
    const files = new Map([...this.owners].map(({ file }) => [file.toString(), file]));
    for (const [uri] of [...this.collection]) if (!files.has(uri.toString())) this.collection.delete(uri);
    for (const file of files.values()) {
      const distinct = new Map<string, vscode.Diagnostic>();
      for (const notice of this.ownersOf(file).flatMap(({ notices }) => notices)) {
        for (const range of notice.ranges) {
          distinct.set(JSON.stringify([range, notice.message]), toDiagnostic(notice, range));
        }
      }
      this.collection.set(file, [...distinct.values()]);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private ownersOf(uri: vscode.Uri): NoticeOwner[] {
    return [...this.owners].filter(({ file }) => sameUri(uri, file));
  }

  private fixes(uri: vscode.Uri, range: vscode.Range): vscode.CodeAction[] {
    const owners = this.ownersOf(uri);
    return owners.flatMap((owner) => {
      const namesakes = owners.filter(({ name }) => name === owner.name);
      const number = namesakes.length > 1 ? `, panel ${namesakes.indexOf(owner) + 1}` : '';
      return fixesAt(range, owner, owners.length > 1 ? ` (${owner.name}${number})` : '');
    });
  }
}
