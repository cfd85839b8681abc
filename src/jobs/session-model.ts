import { readFileSync } from 'node:fs';
import { Memo } from '../core/memo';
import type { JobContext } from './job';
import { decodeModel, type SavedModel } from './model-file';
import { fromDisk } from './read-content';
import type { Session } from './session';
import type { Source } from './source';

const opened = new WeakMap<Session, Memo<SavedModel>>();

function bytesOf(source: Source): Uint8Array {
  if (source.kind === 'file') return fromDisk(source.name, () => readFileSync(source.path));
  return source.kind === 'bytes' ? source.bytes : Buffer.from(source.text);
}

/** For a session whose file is a saved model instead of data. It is decoded once for each version of the file. */
export function sessionModel({ session, runner }: Omit<JobContext, 'partial'>): Promise<SavedModel> {
  const { source } = session;
  const memo = opened.get(session) ?? new Memo<SavedModel>(1);
  opened.set(session, memo);
  return memo.get(source.version, runner, () => decodeModel(bytesOf(source), source.name, runner));
}
