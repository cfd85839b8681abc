import { availableParallelism } from 'node:os';
import { targetLoss } from '../core/criteria';
import {
  type Experiment,
  type ExperimentInput,
  experimentSchema,
  modelSchema,
  problemSchema,
  type Reading,
  settingsOf,
  tableSettings,
} from '../core/experiment';
import { hasManyTrees, KINDS } from '../core/kinds';
import { isPlain } from '../core/learn/boosted/defaults';
import type { Draft } from '../core/learn/fit-request';
import { constrainedNames } from '../core/setting-names';
import { Memo } from '../core/memo';
import type { CancelFlag, Progress, Runner } from '../core/parallel';
import { parseSettings } from '../core/parse-settings';
import type { Problem } from '../core/prepare/problem';
import { needsClasses, newNames } from '../core/prepare/target/target';
import type { TestFile } from '../core/prepare/test-file';
import type { Table } from '../core/table/table';
import { Fit } from '../core/train/fit';
import { Run } from '../core/train/run';
import { settleProblem } from '../core/train/settle-problem';
import { readTable } from './files/read';
import { readTestFile, testSource } from './files/read-test-file';
import type { Source } from './files/source';
import { Pool } from './threads/pool';

export interface SessionOptions {
  /** The path of dist/worker.cjs. */
  workerScript: string;
  threads?: number;
  /** Grow past the depth that is asked for, so that any other depth needs no refit. */
  anyDepth?: boolean;
}

const LEAVES_WORTH_FREEING = 200_000;

/** Reduces the settings that name classes to class indexes, so that renaming a class needs no refit. */
function classPositions({ target, sourceClasses }: Problem, experiment: Experiment): unknown {
  const names = newNames(target.name, sourceClasses, experiment);
  return [target.task, target.positive, names.map((name) => name && target.classes.indexOf(name))];
}

/** One file and what has been computed from it. Each step is done once for the settings that it depends on. */
export class Session {
  /** Seconds spent reading the file, fitting (from the table to the finished model), and predicting the test rows. */
  readonly seconds = { read: 0, fit: 0, predict: 0 };
  private readonly pool: Pool;
  private readonly tables = new Memo<Table>(1);
  private readonly testFiles = new Memo<TestFile>(1);
  private readonly problems = new Memo<Problem>(1);
  private readonly fits = new Memo<Fit>(1);
  private readonly runs = new Memo<Run>(2);
  /** The leaves grown since the last garbage collection. Many small forests take as much memory as a large one. */
  private leaves = 0;
  /** The latest boosted fit: a key of its other settings, and the rounds that were requested and grown. */
  private boosted?: { key: string; asked: number | undefined; grown: number };
  /** The latest draft of the fit in progress. It is in no memo, so no job can mistake it for the finished model. */
  private growing?: { key: string; problem: Problem; draft: Draft };

  constructor(
    public source: Source,
    readonly options: SessionOptions,
  ) {
    this.pool = new Pool(options.threads ?? availableParallelism(), options.workerScript);
  }

  /** Creates the runner for one job. */
  runner(cancelled: CancelFlag, onProgress?: (progress: Progress) => void): Runner {
    this.pool.collectIfGrown();
    return this.pool.runner(cancelled, onProgress);
  }

  table(reading: Reading, runner: Runner): Promise<Table> {
    const { source } = this;
    return this.tables.get(this.tableKey(reading), runner, () =>
      this.timed('read', () => readTable(source, tableSettings(reading), runner)),
    );
  }

  async problem(input: ExperimentInput, runner: Runner, room = 1): Promise<Problem> {
    const experiment = parseSettings(experimentSchema, input);
    const key = this.problemKey(experiment);
    const table = await this.table(experiment, runner);
    const settle = async () => {
      const testFile = await this.testFile(experiment, table, runner);

      return this.timed('fit', () => settleProblem(table, experiment, runner, testFile));
    };
    return this.problems.get(key, runner, settle, room);
  }

  /** `room` is how many fits may stay cached, including this one. */
  async run(input: ExperimentInput, runner: Runner, room = 1): Promise<Run> {
    const experiment = parseSettings(experimentSchema, input);
    // The helper threads start up while the file is read.
    if (hasManyTrees(experiment.model) && this.seconds.read === 0) this.pool.startHelpers();
    const grown = this.toGrow(experiment);
    const draftKey = this.draftKey(experiment);
    const unnamed = this.problemKey({ ...experiment, rename: [], dropClasses: [], positive: undefined });
    const problem = await this.problem(experiment, runner, room);
    const keyWith = (trees?: number) => [
      unnamed,
      classPositions(problem, experiment),
      settingsOf(modelSchema, { ...grown, trees }),
    ];
    const anyRounds = JSON.stringify([keyWith(), isPlain(experiment)]);
    // A model with fewer rounds is a prefix of the cached fit, so that fit is reused.
    if (this.boosted?.key === anyRounds && (grown.trees ?? Infinity) <= this.boosted.grown)
      grown.trees = this.boosted.asked;
    const fitKey = keyWith(grown.trees);
    const grow = async () => {
      // The previous forest is freed before the next one grows, unless there is room for both.
      this.runs.clear();
      this.boosted = undefined;
      if (this.leaves > LEAVES_WORTH_FREEING) {
        this.leaves = 0;
        await this.pool.collectGarbage();
      }
      const onDraft = (draft: Draft) => (this.growing = { key: draftKey, problem, draft });
      const next = await this.timed('fit', () => Fit.grow(grown, problem, runner, onDraft)).finally(() => {
        if (this.growing?.key === draftKey) this.growing = undefined;
      });
      this.leaves += next.forest.leavesAtDepth[next.depth];
      return next;
    };
    const fit = await this.fits.get(fitKey, runner, grow, room);
    this.boosted = fit.rounds && { key: anyRounds, asked: grown.trees, grown: fit.rounds.grown };
    return this.runs.get([fitKey, experiment], runner, () =>
      this.timed('fit', async () =>
        Run.of(experiment, await fit.relabelled(problem).atRounds(experiment.trees, runner), runner),
      ),
    );
  }

  /** The partial model, if another job is growing this experiment's model and has `leastTrees` trees or rounds. */
  async draft(input: ExperimentInput, leastTrees: number, runner: Runner): Promise<Run | null> {
    const experiment = parseSettings(experimentSchema, input);
    const { growing } = this;
    if (growing?.key !== this.draftKey(experiment) || growing.draft.settings.trees < leastTrees) return null;
    return Run.of(experiment, Fit.ofDraft(experiment, growing.problem, growing.draft), runner);
  }

  close(): void {
    void this.pool.close();
  }

  private testSource({ testFile }: Experiment): Source | undefined {
    return testFile === undefined ? undefined : testSource(this.source, testFile);
  }

  private testFile(experiment: Experiment, training: Table, runner: Runner): Promise<TestFile> | undefined {
    const source = this.testSource(experiment);
    if (!source) return undefined;
    const reading = { encoding: experiment.testEncoding ?? experiment.encoding, sheet: experiment.testSheet };
    return this.testFiles.get([this.tableKey(experiment), source.version, reading], runner, () =>
      this.timed('read', () => readTestFile(source, training, reading, runner)),
    );
  }

  /** The experiment with the depth that its trees are grown to. */
  private toGrow(experiment: Experiment): Experiment {
    const { model, maxDepth } = experiment;
    const growsWhole = (this.options.anyDepth && !KINDS[model].hasRounds) || maxDepth === 'auto';
    return { ...experiment, maxDepth: growsWhole ? 'none' : maxDepth };
  }

  private draftKey(experiment: Experiment): string {
    return JSON.stringify([this.problemKey(experiment), settingsOf(modelSchema, this.toGrow(experiment))]);
  }

  private tableKey(reading: Reading): unknown {
    return [this.source.version, tableSettings(reading)];
  }

  private problemKey(experiment: Experiment): unknown {
    // The guess of the task and some of the audit's notices depend on these settings of the model.
    const { classWeight, model, bootstrap } = experiment;
    const files = [this.tableKey(experiment), this.testSource(experiment)?.version];
    const hints = [needsClasses(experiment), targetLoss(experiment.criterion), constrainedNames(experiment)];
    return [files, settingsOf(problemSchema, experiment), hints, classWeight, model, bootstrap];
  }

  async timed<Result>(step: keyof Session['seconds'], work: () => Result | Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.seconds[step] += (performance.now() - start) / 1000;
    return result;
  }
}
