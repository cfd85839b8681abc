import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { brotliCompressSync, brotliDecompressSync, deflateRawSync, inflateRawSync } from 'node:zlib';
import { InputError } from '../../../src/core/errors';
import { featureOf, leftChild } from '../../../src/core/model/tree';
import { decodeModel } from '../../../src/jobs/saved/model-file';
import { frame, joinParts, splitParts, unframe } from '../../../src/runtime/model-file/model-frame';
import { randomStream } from '../../support/random-table';
import { fixture } from './models';

const open = (bytes) => decodeModel(bytes, 'm.coppice');
const refuses = (bytes, message) => assert.rejects(open(bytes), { name: 'InputError', message });

/** The file with one section changed, under a checksum that matches. */
const resealed = (file, tag, change) =>
  frame(unframe(file, '').map((section) => (section.tag === tag ? { tag, bytes: change(section.bytes) } : section)));

const withLines = (file, change) =>
  resealed(file, 'TEXT', (bytes) =>
    brotliCompressSync(change(String(brotliDecompressSync(bytes)).split('\n')).join('\n')),
  );

const withJson = (file, tag, change) =>
  resealed(file, tag, (bytes) => {
    const json = JSON.parse(inflateRawSync(bytes).toString());
    change(json);
    return deflateRawSync(JSON.stringify(json));
  });

function assertSound({ trees, features }) {
  for (const tree of trees) {
    for (let node = 0; node < tree.size; node++) {
      const left = leftChild(tree, node);
      assert.ok(tree.weight[node] > 0 && Number.isFinite(tree.value[node] ?? 0));
      if (left === 0) continue;
      assert.ok(left > node && left + 1 < tree.size && featureOf(tree, node) < features.length);
      assert.equal(tree.weight[node], tree.weight[left] + tree.weight[left + 1]);
    }
  }
}

describe('a damaged model file', () => {
  const forest = readFileSync(fixture('v1-forest.coppice'));
  const tree = readFileSync(fixture('v1-regression-tree.coppice'));
  const listing = readFileSync(fixture('v2-long-numbers.coppice'));

  it('is refused when cut short or changed anywhere', async () => {
    for (let at = 0; at < forest.length; at += at < 64 ? 1 : 7) {
      await refuses(forest.subarray(0, at), /is cut short/);
      await refuses(forest.with(at, forest[at] ^ 4), at < 8 ? /not a Coppice model/ : /has changed|is cut short/);
    }
    await refuses(Buffer.concat([forest, Buffer.of(0)]), /has changed since it was saved/);
  });

  it('is told from a newer file and from no model at all', async () => {
    await refuses(frame(unframe(forest, ''), 5), /saved by a newer Coppice \(format 5\); update Coppice\.$/);
    await refuses(Buffer.from('a,b\n1,2\n'), /is not a Coppice model/);
  });

  it('is refused where its parts disagree, though its checksum matches', async () => {
    const changes = [
      (json) => json.settings.trees++,
      (json) => json.features.pop(),
      (json) => json.target.classes.pop(),
      (json) => (json.decision.classWeights = [1]),
      (json) => (json.decision.threshold = 0.5),
      (json) => (json.data.rows = 2 ** 50),
      (json) => (json.columns[0].type = 'category'),
      (json) => (json.features.find(({ levels }) => levels).fill = 99),
      (json) => delete json.target,
    ];
    for (const change of changes) await refuses(withJson(forest, 'DESC', change), /is damaged/);
    for (const lost of ['TEXT', 'ROWS', 'VALS', 'TREE']) {
      await refuses(frame(unframe(listing, '').filter(({ tag }) => tag !== lost)), /is damaged/);
    }
    await refuses(
      withLines(listing, ([description, summary]) => [description.slice(1), summary]),
      /is damaged/,
    );
    await refuses(
      resealed(listing, 'TEXT', (bytes) => bytes.subarray(0, 99)),
      /is damaged/,
    );
  });

  it('gives sound trees or a sentence, whatever its byte streams hold', async () => {
    const random = randomStream(5);
    const below = (count) => Math.floor(random() * count);
    const scramble = (bytes) => {
      const parts = splitParts(bytes, 256);
      const used = [...parts.keys()].filter((index) => parts[index].length > 0);
      const index = used[below(used.length)];
      const part = [...inflateRawSync(parts[index])];
      part.splice(below(part.length), below(2), ...Array.from({ length: below(3) }, () => below(below(2) ? 256 : 8)));
      return joinParts(parts.with(index, deflateRawSync(Buffer.from(part), { level: 0 })));
    };
    const garble = (bytes) => bytes.with(below(bytes.length), below(256));
    let refused = 0;
    for (let trial = 0; trial < 500; trial++) {
      const [whole, parts, text] = [
        [forest, 'TREE', 'DESC'],
        [tree, 'TREE', 'DESC'],
        [listing, 'TREE', 'TEXT'],
        [listing, 'VALS', 'TEXT'],
      ][trial % 4];
      const file = resealed(whole, trial % 7 ? parts : text, trial % 7 > 1 ? scramble : garble);
      try {
        assertSound((await open(file)).model);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refused++;
      }
    }
    assert.ok(refused > 250 && refused < 500, String(refused));
  });

  it('still opens without a summary that it can read, and with parts that it does not know', async () => {
    const files = [
      withJson(forest, 'SUMM', (json) => (json.version = 99)),
      withJson(forest, 'SUMM', (json) => delete json.result.metrics),
      resealed(forest, 'SUMM', () => Buffer.from('noise')),
      frame(unframe(forest, '').map(({ tag, bytes }) => ({ tag: tag === 'SUMM' ? 'NEXT' : tag, bytes }))),
    ];
    const { model } = await open(forest);
    for (const file of files) {
      const opened = await open(file);
      assert.deepEqual([opened.summary, opened.model], [null, model]);
    }
    for (const rest of [[], ['{'], ['null']]) {
      assert.equal((await open(withLines(listing, ([description]) => [description, ...rest]))).summary, null);
    }
  });
});
