import { readFileSync } from 'node:fs';
import { memoPer } from '../../core/memo';
import type { StepContext } from '../job';
import { decodeModel, type SavedModel } from './model-file';
import { fromDisk } from '../../runtime/files/source-text';
import type { Session } from '../../runtime/session';
import type { Source } from '../../runtime/files/source';

const opened = memoPer<Session, SavedModel>(1);

function bytesOf(source: Source): Uint8Array {
  if (source.kind === 'file') return fromDisk(source.name, () => readFileSync(source.path));
  return source.kind === 'bytes' ? source.bytes : Buffer.from(source.text);
}

/** The model of a session whose file is a saved model. It is decoded once for each version of the file. */
export function sessionModel({ session, runner }: StepContext): Promise<SavedModel> {
  const { source } = session;
  return opened(session).get(source.version, runner, () => decodeModel(bytesOf(source), source.name, runner));
}
