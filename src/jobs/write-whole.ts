import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors';
import { quoted } from '../core/words';

export function refusal(path: string, error: unknown): InputError {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    return new InputError(`There is no folder ${quoted(dirname(path))}; create it or choose another place.`);
  }
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new InputError(`The disk has no room for ${quoted(path)}; free some or choose another place.`);
  }
  return new InputError(`${quoted(path)} cannot be written (${code}); check its permissions or choose another place.`);
}

/** The file that a write to the path replaces: behind a link, the one linked to. Refuses what cannot be written. */
export function writablePlace(path: string): string {
  const exists = existsSync(path);
  if (path === '' || /[\\/]$/.test(path) || (exists && !statSync(path).isFile())) {
    throw new InputError(`${quoted(path)} is not the name of a file; give one, such as model.coppice.`);
  }
  try {
    const place = exists ? realpathSync(path) : path;
    accessSync(`${dirname(place)}/.`, constants.W_OK);
    if (exists) accessSync(place, constants.W_OK);
    return place;
  } catch (error) {
    throw refusal(path, error);
  }
}

/** Whenever the process or the power stops, the path holds either all of its earlier content or all of the new. */
export async function writeWhole(path: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
  const place = writablePlace(path);
  const draft = join(dirname(place), `.coppice-${randomUUID()}.tmp`);
  try {
    const file = await open(draft, 'wx', statSync(place, { throwIfNoEntry: false })?.mode);
    try {
      for await (const piece of content instanceof Uint8Array ? [content] : content) await file.writeFile(piece);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, place);
  } catch (error) {
    await rm(draft, { force: true });
    throw error instanceof Error && 'syscall' in error ? refusal(path, error) : error;
  }
}
