import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { isRepeat, MOST_RUNS, type RecordedRun, type RunTrace, withRun } from '../../core/compare/history';
import type { Scorecard } from '../../core/compare/scorecard';
import type { AskedExperiment } from '../../core/experiment';
import { experimentKey } from '../../core/experiment-file';
import { testFileAt, withTestFile } from '../files/file-paths';
import { onDidMoveFiles, placeAfter, type Rename } from '../files/renames';

/** Increase the number when the format of stored scorecards changes. */
const STORAGE_KEY = 'history.1';
const MOST_EXPERIMENTS = 100;

interface Stored {
  runs: RecordedRun[];
  /** The latest scores of saved experiments. They are kept after the runs are gone. */
  experiments: { data: string; key: string; card: Scorecard | null }[];
  /** Deleted runs, latest first. They are remembered so that a panel that still shows one does not add it again. */
  deleted: (RunTrace & { deletedAt: number })[];
}

/** The workspace's runs. They are read at first use, and survive a reload. */
class RunHistory {
  private state?: vscode.Memento;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  attach(state: vscode.Memento): vscode.Disposable {
    this.state = state;
    return onDidMoveFiles(({ files }) => this.follow(files));
  }

  /** Most recently used first. */
  get runs(): RecordedRun[] {
    return this.stored.runs;
  }

  /**
   * Returns the new entry's id. Returns undefined if the run repeats an earlier one, or was deleted after `askedAt`,
   * the time when the user asked for it.
   */
  record(file: vscode.Uri, card: Scorecard, askedAt: number, previousId?: string): string | undefined {
    const run = { id: randomUUID(), data: file.toString(), time: Date.now(), card };
    const key = experimentKey(card.experiment);
    const isDeleted = this.stored.deleted.some((other) => other.deletedAt >= askedAt && isRepeat(other, run));
    const isListed = this.runs.some((other) => isRepeat(other, run));
    const runs = isDeleted && !isListed ? this.runs : withRun(this.runs, run, previousId);
    const experiments = this.stored.experiments.map((known) =>
      known.data === run.data && known.key === key ? { ...known, card } : known,
    );
    this.store({ runs, experiments });
    return runs[0] === run ? run.id : undefined;
  }

  update(id: string, patch: Pick<RecordedRun, 'name' | 'kept'>): void {
    this.store({ runs: this.runs.map((run) => (run.id === id ? { ...run, ...patch } : run)) });
  }

  remove(ids: string[]): void {
    const deleted = this.runs
      .filter(({ id }) => ids.includes(id))
      .map(({ data, card: { experiment, identity } }) => ({
        data,
        card: { experiment, identity },
        deletedAt: Date.now(),
      }));
    this.store({
      runs: this.runs.filter(({ id }) => !ids.includes(id)),
      deleted: [...deleted, ...this.stored.deleted].slice(0, MOST_RUNS),
    });
  }

  /** The scores of the last time that the experiment ran on the file. */
  cardOf(file: vscode.Uri, experiment: AskedExperiment): Scorecard | null {
    const [data, key] = [file.toString(), experimentKey(experiment)];
    const known =
      this.stored.experiments.find((known) => known.data === data && known.key === key) ??
      this.runs.find((run) => run.data === data && experimentKey(run.card.experiment) === key);
    return known?.card ?? null;
  }

  /** Keeps the experiment's current scores, and updates them whenever it runs again. */
  holdScores(file: vscode.Uri, experiment: AskedExperiment, card = this.cardOf(file, experiment)): void {
    const [data, key] = [file.toString(), experimentKey(experiment)];
    const others = this.stored.experiments.filter((known) => known.data !== data || known.key !== key);
    this.store({ experiments: [{ data, key, card }, ...others].slice(0, MOST_EXPERIMENTS) });
  }

  private follow(renames: readonly Rename[]) {
    const settings = <Settings extends { testFile?: string }>(data: string, before: Settings) => {
      const file = vscode.Uri.parse(data);
      const testFile = testFileAt(file, before.testFile);
      return withTestFile(before, placeAfter(file, renames), testFile && placeAfter(testFile, renames));
    };
    const moved = <Entry extends { data: string; card: RunTrace['card'] | null }>(entry: Entry): Entry => ({
      ...entry,
      data: placeAfter(vscode.Uri.parse(entry.data), renames).toString(),
      card: entry.card && { ...entry.card, experiment: settings(entry.data, entry.card.experiment) },
    });
    const { runs, experiments, deleted } = this.stored;
    this.store({
      runs: runs.map(moved),
      deleted: deleted.map(moved),
      experiments: experiments.map((known) => ({
        ...moved(known),
        key: experimentKey(settings(known.data, JSON.parse(known.key) as AskedExperiment)),
      })),
    });
  }

  private get stored(): Stored {
    return { runs: [], experiments: [], deleted: [], ...this.state?.get<Partial<Stored>>(STORAGE_KEY) };
  }

  private store(patch: Partial<Stored>) {
    void this.state?.update(STORAGE_KEY, { ...this.stored, ...patch });
    this.changed.fire();
  }
}

export const runHistory = new RunHistory();
