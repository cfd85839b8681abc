import { once } from 'node:events';
import { writeWhole } from '../../../src/runtime/files/write-whole';

/** Writes half of a file, says so, and waits to be killed. */
async function* halves() {
  yield Buffer.alloc(100_000, 1);
  process.send('halfway');
  await once(process, 'message');
  yield Buffer.alloc(100_000, 2);
}

await writeWhole(process.argv[2], halves());
