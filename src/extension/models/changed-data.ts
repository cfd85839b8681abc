import type * as vscode from 'vscode';
import type { Scorecard } from '../../core/compare/scorecard';
import { InputError } from '../../core/errors';
import { tableSettings } from '../../core/experiment';
import { editorSource, savedSource } from '../files/editor-source';
import { testFileUri } from '../files/file-paths';
import { FileSession } from '../session/file-session';
import type { DataGroup } from './entries';

/** The data file, and the test file if there is one. */
export const filesOf = (data: vscode.Uri, card: Scorecard | null): vscode.Uri[] =>
  card?.experiment.testFile === undefined ? [data] : [data, testFileUri(data, card.experiment.testFile)];

/** A catch handler that turns an InputError into `value` and rethrows anything else. */
const onInputError =
  <Value>(value: Value) =>
  (error: unknown) => {
    if (error instanceof InputError) return value;
    throw error;
  };

/** Finds the scores whose data has changed. Cells are compared on a worker, once for each version of a file. */
export class ChangedData {
  private answers = new Map<string, boolean>();
  private last = Promise.resolve();

  constructor(private readonly extensionUri: vscode.Uri) {}

  /** Sets `isStale` in the groups' entries. Calls are queued, so that only one table is in memory at a time. */
  mark(groups: DataGroup[]): Promise<void> {
    return (this.last = Promise.allSettled([this.last]).then(async () => {
      const answers = new Map<string, boolean>();
      for (const group of groups) await this.markGroup(group, answers);
      this.answers = answers;
    }));
  }

  private async markGroup({ data, entries }: DataGroup, answers: Map<string, boolean>) {
    // A missing file is not marked as changed.
    const source = await editorSource(data).catch(onInputError(null));
    if (!source) return;
    let session: FileSession | undefined;
    try {
      for (const entry of entries) {
        if (!entry.card?.identity) continue;
        const { experiment, identity, sourceVersion } = entry.card;
        const testFile = filesOf(data, entry.card).at(1);
        const test = testFile && (await savedSource(testFile).catch(onInputError(null)));
        if (!test && sourceVersion === source.version) continue;
        const scored = test ? [test.version, identity.rows] : null;
        const key = JSON.stringify([source.version, tableSettings(experiment), identity.data, scored]);
        const input = { experiment: test ? experiment : { ...experiment, testFile: undefined }, identity };
        // A file that cannot be read with the recorded settings counts as changed.
        const isStale =
          answers.get(key) ??
          this.answers.get(key) ??
          (await (session ??= new FileSession(this.extensionUri, data))
            .run('hasDataChanged', input)
            .catch(onInputError(true)));
        answers.set(key, isStale);
        if (isStale) entry.isStale = true;
      }
    } finally {
      session?.dispose();
    }
  }
}
