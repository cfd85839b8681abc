import { existsSync } from 'node:fs';
import { join } from 'node:path';

const folder = join(import.meta.dirname, '../../../shared/data');

/** A public data file. Most carry no licence, so they live beside the checkout and not in it. */
export const sharedFile = (path) => join(folder, path);

/** A suite that runs where the public data is present, and is listed as skipped elsewhere. */
export function describeWithSharedData(title, body) {
  if (existsSync(folder)) describe(title, body);
  else it.skip(`${title} (skipped: ../shared/data is not there)`);
}
