import type { Tree } from '../../model/tree';
import { TreeBuilder } from '../../model/tree-builder';
import { expect } from '../damage';
import { midpoint } from './listed-values';
import { Counts, Means, type NodeValues, Queue, RankedValues } from './node-values';
import { type Integers, readStreams } from './streams';
import { COUNTED_LEAVES, LISTED_NODES, readForm } from './tree-form';
import { type TreeShape, type TreeStreams, treeStreams } from './tree-streams';

/** Decodes a group's trees into shared buffers. For any input, it returns valid trees or throws `Damaged`. */
export const unpackTrees = (parts: Uint8Array[], shape: TreeShape): Tree[] =>
  readStreams(parts, treeStreams, (streams) => {
    const sizes = readList(streams.sizes);
    expect(sizes.reduce((sum, size) => sum + size, 0) <= streams.questions.unread, 'a tree ends early');
    const mostNodes = sizes.reduce((most, size) => Math.max(most, size), 1);
    const unpacker = new Unpacker(streams, shape, mostNodes);
    return Array.from(sizes, (size) => unpacker.read(size));
  });

function readList(stream: Integers): Float64Array {
  const count = stream.read();
  expect(count <= stream.unread, 'a list of numbers ends early');
  const list = new Float64Array(count);
  for (let i = 0; i < count; i++) list[i] = stream.read();
  return list;
}

class Unpacker {
  private readonly builder: TreeBuilder;
  private readonly thresholds: RankedValues[];
  private readonly listed: RankedValues[];
  private readonly values: NodeValues;
  private readonly listsInnerNodes: boolean;
  private readonly sides: Uint8Array;
  private readonly depths: Int32Array;
  /** Pairs of a split node and its left child, with parents first. */
  private readonly splits: Int32Array;

  constructor(
    private readonly streams: TreeStreams,
    private readonly shape: TreeShape,
    mostNodes: number,
  ) {
    const { levels } = shape;
    const form = readForm(streams.form, shape.targetClasses);
    const { storage, classCount } = form;
    this.listsInnerNodes = storage === LISTED_NODES;
    const readDictionary = () => new RankedValues(streams.dictionaries.read(streams.sizes.read(), null));
    this.builder = new TreeBuilder(mostNodes, classCount, form.hasVariance, form.hasObserved);
    this.thresholds = levels.map(readDictionary);
    this.listed = shape.listed.map((list) => new RankedValues(list));
    const pure = readDictionary();
    const isCounted = storage === COUNTED_LEAVES;
    const rows = isCounted ? readList(streams.sizes) : null;
    const values = new Queue(streams.means.read(rows?.length ?? streams.sizes.read(), rows));
    const weights = new Queue(rows ?? streams.weights.read(streams.sizes.read(), null));
    this.values =
      classCount > (isCounted ? 0 : 2)
        ? new Counts(streams, this.builder, mostNodes, classCount, isCounted ? null : weights)
        : new Means(streams, this.builder, mostNodes, form, { pure, values, weights });
    this.sides = new Uint8Array(9 + levels.reduce((most, count) => Math.max(most, count), 0));
    this.depths = new Int32Array(mostNodes);
    this.splits = new Int32Array(mostNodes);
  }

  read(size: number): Tree {
    const { builder, values, depths, splits } = this;
    builder.restart();
    values.restart();
    let children = 0;
    const waiting = [0];
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      const question = this.streams.questions.read();
      if (question === 0) {
        values.read(node);
        continue;
      }
      expect(children + 3 <= size, 'a tree has more nodes than it says');
      const left = this.split(node, question - 1);
      depths[left] = depths[left + 1] = depths[node] + 1;
      if (this.listsInnerNodes) values.read(node);
      splits[children++] = node;
      splits[children++] = left;
      waiting.push(left + 1, left);
    }
    expect(children + 1 === size, 'a tree has fewer nodes than it says');
    if (!this.listsInnerNodes) for (let at = children - 2; at >= 0; at -= 2) values.join(splits[at], splits[at + 1]);
    return builder.finish();
  }

  private threshold(feature: number): number {
    const { gaps, places, thresholdRanks } = this.streams;
    const gap = this.shape.listed[feature].length > 0 ? gaps.read() : 0;
    if (gap === 0) return this.thresholds[feature].next(thresholdRanks.readSigned());
    const threshold = midpoint(this.listed[feature].next(places.readSigned()), this.listed[feature].ahead(gap));
    expect(!Number.isNaN(threshold), 'a value is not a number');
    return threshold;
  }

  private split(node: number, question: number): number {
    const { builder, streams, sides } = this;
    expect(question < 2 * this.thresholds.length, 'a tree asks about a column that the model does not have');
    const feature = question >> 1;
    const levels = this.shape.levels[feature];
    if (levels === 0) {
      const threshold = this.threshold(feature);
      return builder.splitOrdered(node, this.depths[node], feature, (question & 1) === 1, threshold);
    }
    sides[0] = question & 1;
    for (let first = 0; first < levels; first += 8) {
      const byte = streams.levelSets.read();
      for (let bit = 0; bit < 8; bit++) sides[1 + first + bit] = (byte >> bit) & 1;
    }
    return builder.splitCategory(node, this.depths[node], feature, sides, levels);
  }
}
