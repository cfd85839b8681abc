import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type RecordedRun, withRun } from '../../core/compare/history';
import type { Scorecard } from '../../core/compare/scorecard';
import type { Experiment } from '../../core/experiment';
import { experimentKey } from '../../core/experiment-file';

/** Raise the number when stored scorecards no longer fit. */
const STORAGE_KEY = 'history.1';
const MOST_EXPERIMENTS = 100;

interface Stored {
  runs: RecordedRun[];
  /** The last scores of experiments that have a file, which outlive their runs. */
  experiments: { data: string; key: string; card: Scorecard | null }[];
}

/** The workspace's runs. They are read at first use, and survive a reload. */
class RunHistory {
  private state?: vscode.Memento;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  attach(state: vscode.Memento): vscode.Disposable {
    this.state = state;
    return vscode.workspace.onDidRenameFiles(({ files }) =>
      files.forEach(({ oldUri, newUri }) => this.follow(oldUri.toString(), newUri.toString())),
    );
  }

  /** The last used first. */
  get runs(): RecordedRun[] {
    return this.stored.runs;
  }

  /** Gives the id of the new entry, or undefined where the run repeats an earlier one. */
  record(file: vscode.Uri, card: Scorecard, previousId?: string): string | undefined {
    const run = { id: randomUUID(), data: file.toString(), time: Date.now(), card };
    const key = experimentKey(card.experiment);
    const runs = withRun(this.runs, run, previousId);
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
    this.store({ runs: this.runs.filter(({ id }) => !ids.includes(id)) });
  }

  /** The scores of the last time that the experiment ran on the file. */
  cardOf(file: vscode.Uri, experiment: Experiment): Scorecard | null {
    const [data, key] = [file.toString(), experimentKey(experiment)];
    const known =
      this.stored.experiments.find((known) => known.data === data && known.key === key) ??
      this.runs.find((run) => run.data === data && experimentKey(run.card.experiment) === key);
    return known?.card ?? null;
  }

  /** Holds on to the experiment's scores, the present and any later ones. */
  holdScores(file: vscode.Uri, experiment: Experiment, card = this.cardOf(file, experiment)): void {
    const [data, key] = [file.toString(), experimentKey(experiment)];
    const others = this.stored.experiments.filter((known) => known.data !== data || known.key !== key);
    this.store({ experiments: [{ data, key, card }, ...others].slice(0, MOST_EXPERIMENTS) });
  }

  /** `from` may be a data file or a folder above one. */
  private follow(from: string, to: string) {
    const isMoved = ({ data }: { data: string }) => `${data}/`.startsWith(`${from}/`);
    const moved = <Entry extends { data: string }>(entry: Entry) =>
      isMoved(entry) ? { ...entry, data: to + entry.data.slice(from.length) } : entry;
    const { runs, experiments } = this.stored;
    if ([...runs, ...experiments].some(isMoved)) {
      this.store({ runs: runs.map(moved), experiments: experiments.map(moved) });
    }
  }

  private get stored(): Stored {
    return this.state?.get<Stored>(STORAGE_KEY) ?? { runs: [], experiments: [] };
  }

  private store(patch: Partial<Stored>) {
    void this.state?.update(STORAGE_KEY, { ...this.stored, ...patch });
    this.changed.fire();
  }
}

export const runHistory = new RunHistory();
