import * as vscode from 'vscode';
import type { JobName } from '../../jobs/job-table';
import { timingKey } from './timing-key';

/** How long it last took to read the file and train on it. */
export class TrainingTime {
  private readonly steps = new Map<JobName, { key: string; seconds: number }>();

  measure<Result>(name: JobName, input: unknown, job: Promise<Result>): Promise<Result> {
    if (name !== 'inspect' && name !== 'train') return job;
    const key = timingKey(name, input);
    const start = performance.now();
    return job.finally(() => {
      const known = this.steps.get(name);
      const seconds = (performance.now() - start) / 1000;
      this.steps.set(name, { key, seconds: Math.max(seconds, known?.key === key ? known.seconds : 0) });
    });
  }

  /** Call this when the file is reloaded. The next training's time then includes the reading. */
  forget(): void {
    this.steps.clear();
  }

  isQuick(file: vscode.Uri): boolean {
    const limit = vscode.workspace.getConfiguration('coppice', file).get('retrainOnSaveSeconds', 0);
    return [...this.steps.values()].reduce((sum, { seconds }) => sum + seconds, 0) < limit;
  }
}
