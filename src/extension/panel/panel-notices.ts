import type * as vscode from 'vscode';
import { Cancelled, InputError } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { type TextRange, wholeLine } from '../../core/read/csv/cell-range';
import type { PlacedNotice } from '../../jobs/data/notices';
import { log } from '../failures';
import { isText } from '../files/editor-source';
import type { FileSession } from '../session/file-session';

/** The notices of one panel's current experiment, with their locations in the file. */
export class PanelNotices implements vscode.Disposable {
  private experiment?: Experiment;
  private testFileChanges = 0;
  private asked?: { key: string; controller: AbortController; answer: Promise<PlacedNotice[]> };
  private placed: PlacedNotice[] = [];
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly session: FileSession,
    private readonly onChange: () => void,
  ) {
    this.subscriptions = session.onDidCheck(() => {
      this.ask();
      onChange();
    });
  }

  /** Edits move the cells, so nothing is marked until the file has been read again. A binary file has no marks. */
  get current(): readonly PlacedNotice[] {
    return this.session.staleness || !isText(this.session.file) ? [] : this.placed;
  }

  follow(experiment: Experiment, testFileChanges: number): void {
    this.testFileChanges = testFileChanges;
    this.experiment = experiment;
    this.ask();
  }

  /** The cell that a notice on this column names on this line. */
  async rangeOf(column: string | null, line: number): Promise<TextRange> {
    const notices = (await this.asked?.answer) ?? [];
    const ranges = notices.filter((notice) => notice.column === column && notice.lines).flatMap(({ ranges }) => ranges);
    return ranges.find(({ start }) => start.line === line - 1) ?? wholeLine(line);
  }

  dispose(): void {
    this.asked?.controller.abort();
    this.subscriptions.dispose();
  }

  private ask() {
    const { experiment, session } = this;
    if (!experiment || !isText(session.file)) return;
    // Depth, rounds and threshold change no notice, so the marks hold still while their sliders move.
    const key = JSON.stringify([
      session.version,
      this.testFileChanges,
      { ...experiment, maxDepth: null, trees: null, threshold: null, thresholdChoice: null },
    ]);
    if (key === this.asked?.key) return;
    this.asked?.controller.abort();
    const controller = new AbortController();
    const answer = session.run('notices', { experiment }, { signal: controller.signal }).catch((error: Error) => {
      // The panel itself reports input errors.
      if (!(error instanceof InputError || error instanceof Cancelled)) log.error(error);
      return [];
    });
    this.asked = { key, controller, answer };
    this.show([]);
    void answer.then((placed) => controller.signal.aborted || this.show(placed));
  }

  private show(placed: PlacedNotice[]) {
    this.placed = placed;
    this.onChange();
  }
}
