import * as vscode from 'vscode';
import { Cancelled } from '../../core/errors';
import type { ExperimentInput } from '../../core/experiment';
import { SessionClient } from '../../jobs/remote/client';
import { editorSource, fileName, sameUri, savedSource } from '../files/editor-source';
import { testFileUri } from '../files/file-paths';
import { onDidMoveFiles, placeAfter } from '../files/renames';
import type { PanelDocument, Staleness } from '../protocol';
import { TrainingTime } from './training-time';
import { SETTLE_MS, watchFile } from '../files/watch-file';
import { workerScriptOf } from '../worker-script';

const UNREADABLE = 'unreadable';

/** A session on a worker thread that follows its file through saves, changes on disk, renames and deletion. */
export class FileSession implements vscode.Disposable {
  private readonly workerScript: string;
  private client?: SessionClient;
  private loading: Promise<SessionClient>;
  private testFileRead?: Promise<void>;
  private loadedVersion?: string;
  private watcher: vscode.Disposable;
  private timer?: NodeJS.Timeout;
  private disposed = false;
  private behind: Staleness | null = null;
  private edits = 0;
  private readonly trainingTime = new TrainingTime();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly checked = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];

  /** Fires when the content that jobs see changes or becomes unreadable. */
  readonly onDidChange = this.changed.event;
  /** Fires when the version or the staleness may have changed. */
  readonly onDidCheck = this.checked.event;

  constructor(
    extensionUri: vscode.Uri,
    private uri: vscode.Uri,
  ) {
    this.workerScript = workerScriptOf(extensionUri);
    this.loading = this.load();
    this.watcher = this.watch();
    // Typing does not retrain. Saving may, and so may discarding edits that were trained on.
    const reloadUnlessEdited = (document: vscode.TextDocument) => {
      if (document.isUntitled || !sameUri(document.uri, this.uri)) return;
      if (document.isClosed || !document.isDirty) this.reloadSoon();
      // The first keystroke is reported before the document counts as edited.
      else clearTimeout(this.timer);
    };
    this.subscriptions = [
      this.changed,
      this.checked,
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // Unsaved edits that are restored after a window reload arrive with no `contentChanges`.
        const isEdit = contentChanges.length > 0 || document.isDirty;
        if (isEdit && sameUri(document.uri, this.uri)) this.noteEdit();
        reloadUnlessEdited(document);
      }),
      vscode.workspace.onDidOpenTextDocument(
        ({ uri, isDirty }) => isDirty && sameUri(uri, this.uri) && this.noteEdit(),
      ),
      vscode.workspace.onDidCloseTextDocument(reloadUnlessEdited),
      onDidMoveFiles(({ files }) => this.moveTo(placeAfter(this.uri, files))),
    ];
  }

  get file(): vscode.Uri {
    return this.uri;
  }

  get version(): string {
    return this.loadedVersion ?? UNREADABLE;
  }

  /** Null while jobs see the file as the user does. */
  get staleness(): Staleness | null {
    return this.behind;
  }

  async describe(): Promise<Omit<PanelDocument, 'experiment'>> {
    await Promise.allSettled([this.loading]);
    return { uri: this.uri.toString(), fileName: fileName(this.uri), version: this.version, staleness: this.behind };
  }

  readonly run: SessionClient['run'] = (name, input, options) => {
    // A file that could not be read gets another chance with every job.
    this.loading = this.loading.catch(() => this.load());
    const testFile = (input as { experiment?: ExperimentInput | null }).experiment?.testFile;
    const ready = this.loading.then(async (client) => {
      if (testFile !== undefined) await this.supplyTestFile(client, testFile, options?.signal);
      return client;
    });
    return ready.then((client) => this.trainingTime.measure(name, input, client.run(name, input, options)));
  };

  /** Takes the file as it is now, unsaved edits included, however long training on it may take. */
  reload(): void {
    clearTimeout(this.timer);
    this.loading = this.load(this.loading);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    vscode.Disposable.from(this.watcher, ...this.subscriptions).dispose();
    this.client?.dispose();
  }

  /** Waits for the `previous` load, so that a slow read cannot overtake a later one. */
  private load(previous?: Promise<unknown>, onlyIfQuick = false): Promise<SessionClient> {
    const loading = Promise.allSettled([previous]).then(async () => {
      const { edits } = this;
      const source = await editorSource(this.uri);
      if (this.disposed) throw new Cancelled();
      const isNews = source.version !== this.version && this.version !== UNREADABLE;
      if (this.client && isNews && onlyIfQuick && !this.trainingTime.isQuick(this.uri)) {
        this.settle(this.version, 'changed');
        return this.client;
      }
      if (!this.client) this.client = new SessionClient(this.workerScript, source);
      else if (source.version !== this.version) {
        this.client.setSource(source);
        this.trainingTime.forget();
      }
      this.settle(source.version, edits === this.edits ? null : 'edited');
      return this.client;
    });
    // The failure itself reaches whoever runs a job.
    loading.catch(() => this.settle(UNREADABLE, null));
    return loading;
  }

  /**
   * The host supplies the test file, since only it can reach every file system. Calls are queued, so that the file is
   * read once and jobs stay in order.
   */
  private supplyTestFile(client: SessionClient, setting: string, signal?: AbortSignal): Promise<void> {
    return (this.testFileRead = Promise.allSettled([this.testFileRead]).then(async () => {
      if (this.disposed || signal?.aborted) throw new Cancelled();
      client.setTestFile(setting, await savedSource(testFileUri(this.uri, setting), client.testFile(setting)));
    }));
  }

  private noteEdit() {
    this.edits++;
    if (this.behind === 'edited') return;
    this.behind = 'edited';
    this.checked.fire();
  }

  private settle(version: string, staleness: Staleness | null) {
    this.behind = staleness;
    const before = this.loadedVersion;
    this.loadedVersion = version;
    if (before !== undefined && before !== version) this.changed.fire();
    this.checked.fire();
  }

  private reloadSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void (this.loading = this.load(this.loading, true)), SETTLE_MS);
  }

  private watch(): vscode.Disposable {
    return watchFile(this.uri, () => this.reloadSoon());
  }

  private moveTo(uri: vscode.Uri) {
    if (sameUri(uri, this.uri)) return;
    this.uri = uri;
    this.watcher.dispose();
    this.watcher = this.watch();
    this.reload();
  }
}
