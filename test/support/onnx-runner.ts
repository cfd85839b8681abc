import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import protobuf from 'protobufjs/minimal.js';
import { type CsvFile, type Predicted, pythonJson } from './python-runner';

env.wasm.numThreads = 1;

const METADATA_FIELD = 14;

/** onnxruntime-web does not show a model's metadata. */
function metadataOf(model: Uint8Array): Map<string, string> {
  const reader = protobuf.Reader.create(model);
  const entries = new Map<string, string>();
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if (tag >>> 3 === METADATA_FIELD) {
      const entry = protobuf.Reader.create(reader.bytes());
      entries.set(entry.skip(1).string(), entry.skip(1).string());
    } else reader.skipType(tag & 7);
  }
  return entries;
}

/** What an ONNX model predicts for each row of a file, or each of some records, fed by the conversion that it ships. */
export async function predictInOnnx(model: Uint8Array, rows: CsvFile | unknown[]): Promise<Predicted[]> {
  // JSON has no NaN.
  const expression = '[(name, [x if x == x else None for x in values]) for name, values in feeds(rows).items()]';
  const inputs = JSON.parse(pythonJson(metadataOf(model).get('feeds.py') ?? '', expression, rows));
  const feeds = inputs.map(([name, values]) => [
    name,
    typeof values[0] === 'string'
      ? new Tensor('string', values)
      : new Tensor(
          'float64',
          Float64Array.from(values, (value: number | null) => value ?? NaN),
        ),
  ]);
  const session = await InferenceSession.create(model);
  const { prediction, probabilities } = await session.run(Object.fromEntries(feeds));
  await session.release();
  const width = probabilities?.dims[1] ?? 0;
  return Array.from(prediction.data as ArrayLike<string | number>, (value, row) => ({
    prediction: value,
    probabilities: Array.from({ length: width }, (_, index) => Number(probabilities.data[row * width + index])),
  }));
}
