import * as vscode from 'vscode';
import { Cancelled } from '../core/errors';
import { SessionClient } from '../jobs/client';
import { editorSource, fileName, sameUri } from './editor-source';

/** One save raises several events, and a program that writes the file raises many. */
const SETTLE_MS = 150;
const UNREADABLE = 'unreadable';

/** A session on a worker thread that follows its file through saves, changes on disk, renames and deletion. */
export class FileSession implements vscode.Disposable {
  private readonly workerScript: string;
  private client?: SessionClient;
  private loading: Promise<SessionClient>;
  private loadedVersion?: string;
  private watcher: vscode.Disposable;
  private timer?: NodeJS.Timeout;
  private disposed = false;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly loaded = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];

  /** Jobs would now see other content, or none. */
  readonly onDidChange = this.changed.event;
  /** The file was looked at again, whether or not it had changed. */
  readonly onDidLoad = this.loaded.event;

  constructor(
    extensionUri: vscode.Uri,
    private uri: vscode.Uri,
  ) {
    this.workerScript = vscode.Uri.joinPath(extensionUri, 'dist/worker.cjs').fsPath;
    this.loading = this.load();
    this.watcher = this.watch();
    // Typing does not retrain. Saving does, and so does discarding edits, which may have been trained on.
    const reloadUnlessEdited = (document: vscode.TextDocument) => {
      if (document.isUntitled || !sameUri(document.uri, this.uri)) return;
      if (document.isClosed || !document.isDirty) this.reloadSoon(document.uri);
      // The first keystroke is reported before the document counts as edited.
      else clearTimeout(this.timer);
    };
    this.subscriptions = [
      this.changed,
      this.loaded,
      vscode.workspace.onDidChangeTextDocument(({ document }) => reloadUnlessEdited(document)),
      vscode.workspace.onDidCloseTextDocument(reloadUnlessEdited),
      vscode.workspace.onDidRenameFiles(({ files }) => files.forEach((file) => this.follow(file.oldUri, file.newUri))),
    ];
  }

  get file(): vscode.Uri {
    return this.uri;
  }

  get version(): string {
    return this.loadedVersion ?? UNREADABLE;
  }

  async describe(): Promise<{ uri: string; fileName: string; version: string }> {
    await Promise.allSettled([this.loading]);
    return { uri: this.uri.toString(), fileName: fileName(this.uri), version: this.version };
  }

  readonly run: SessionClient['run'] = (name, input, options) => {
    // A file that could not be read gets another chance with every job.
    this.loading = this.loading.catch(() => this.load());
    return this.loading.then((client) => client.run(name, input, options));
  };

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    vscode.Disposable.from(this.watcher, ...this.subscriptions).dispose();
    this.client?.dispose();
  }

  /** Waits for the `previous` load, so that a slow read cannot overtake a later one. */
  private load(previous?: Promise<unknown>): Promise<SessionClient> {
    const loading = Promise.allSettled([previous]).then(async () => {
      const source = await editorSource(this.uri);
      if (this.disposed) throw new Cancelled();
      if (!this.client) this.client = new SessionClient(this.workerScript, source);
      else if (source.version !== this.version) this.client.setSource(source);
      this.setVersion(source.version);
      return this.client;
    });
    // The failure itself reaches whoever runs a job.
    loading.catch(() => this.setVersion(UNREADABLE));
    return loading;
  }

  private setVersion(version: string) {
    const before = this.loadedVersion;
    this.loadedVersion = version;
    if (before !== undefined && before !== version) this.changed.fire();
    this.loaded.fire();
  }

  private reloadSoon(changed: vscode.Uri) {
    if (!sameUri(changed, this.uri)) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void (this.loading = this.load(this.loading)), SETTLE_MS);
  }

  private watch(): vscode.Disposable {
    // The whole folder, since a file's name may hold characters that mean something in a glob.
    const folder = this.uri.with({ path: this.uri.path.slice(0, -fileName(this.uri).length) });
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
    for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) on((uri) => this.reloadSoon(uri));
    return watcher;
  }

  /** `from` may be the file or a folder above it. */
  private follow(from: vscode.Uri, to: vscode.Uri) {
    if (!`${this.uri.toString()}/`.startsWith(`${from.toString()}/`)) return;
    this.uri = to.with({ path: to.path + this.uri.path.slice(from.path.length) });
    this.watcher.dispose();
    this.watcher = this.watch();
    this.reloadSoon(this.uri);
  }
}
