import { throwIfCancelled } from '../core/parallel';
import type { Job } from './job';
import { checkOutput } from './check-output';
import { predictChunks } from './predict-chunks';
import { planPrediction } from './predict-plan';
import { type PredictionReport, PredictionTally } from './predict-tally';
import type { ModelInput } from './read-for-model';
import { garbageFor, holdYoungGeneration } from './read-memory';
import { garbageLimit } from './threads/collect';
import { writeWhole } from './write-whole';

export interface PredictFileInput extends ModelInput {
  /** Without it, the output comes in the partial results. */
  out?: { path: string; force: boolean };
}

export interface FilePrediction {
  /** How much of the file is done, from 0 to 1. */
  share: number;
  /** The next bytes of the output, one character each, where no file is written. */
  output?: string;
  /** Counts nothing before the last row is done. */
  report: PredictionReport;
}

/** Only this many chunks of output are held at a time, whatever the size of the file. */
const CHUNKS_PER_THREAD = 6;

/** Copies the session's file with a saved model's predictions added to each row. */
export const predictFile: Job<PredictFileInput, FilePrediction> = async (input, context) => {
  const { session, runner, partial } = context;
  const { out, modelPath } = input;
  const inputs = [modelPath, ...(session.source.kind === 'file' ? [session.source.path] : [])];
  if (out) checkOutput(out.path, out.force, inputs);
  const { plan, spans, names, head } = await planPrediction(input, context);
  const tally = new PredictionTally(plan, names);
  let report = tally.report();
  let done = 0;

  async function* pieces(): AsyncGenerator<Uint8Array> {
    yield head;
    const limitGarbage = garbageLimit();
    const step = CHUNKS_PER_THREAD * runner.threads;
    const onResult = () => partial({ share: ++done / spans.length, report });
    for (let first = 0; first < spans.length; first += step) {
      holdYoungGeneration();
      const next = spans.slice(first, first + step);
      for (const span of await runner.map(predictChunks, { plan, spans: next }, next.length, { onResult })) {
        tally.add(span);
        yield span.bytes;
      }
      limitGarbage(garbageFor(plan.layout.header.length));
    }
    report = tally.report();
    throwIfCancelled(runner.cancelled);
    // A file may have taken the name meanwhile.
    if (out) checkOutput(out.path, out.force, inputs);
  }

  if (out) await writeWhole(out.path, pieces());
  else {
    for await (const bytes of pieces()) {
      partial({ share: done / spans.length, report, output: Buffer.from(bytes).toString('latin1') });
    }
  }
  return { share: 1, report };
};
