import { readFileSync, statSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { InputError } from '../../core/errors';
import { Damaged, expect } from '../../core/model-file/damage';
import { checkDescription, type Description } from '../../core/model-file/description';
import { parseTables, stringifyTables } from '../../core/model-file/json-tables';
import { withNotation } from '../../core/model-file/older-notation';
import { shortProfile } from '../../core/model-file/shorten';
import { unpackListed } from '../../core/model-file/trees/listed-values';
import { shapeOf } from '../../core/model-file/trees/tree-streams';
import { treesPerRound } from '../../core/model/ensemble';
import type { Model } from '../../core/model/model';
import type { Tree } from '../../core/model/tree';
import { newCancelFlag, type Runner } from '../../core/parallel';
import type { RowHashes } from '../../core/prepare/known-rows/row-hashes';
import { sharedCopy } from '../../core/shared-arrays';
import { positionsWhere } from '../../core/table/cells';
import { quoted } from '../../core/words';
import { fromDisk } from '../../runtime/files/source-text';
import { frame, only, type Section, tagged, unframe, versionOf } from '../../runtime/model-file/model-frame';
import { textIn, textSection } from '../../runtime/model-file/model-text';
import { groupTrees, inflate, packTask, splitStreams, unpackTask } from '../../runtime/model-file/model-trees';
import { Pool } from '../../runtime/threads/pool';
import { readSummary, storedSummary, type Summary } from './model-summary';

/**
 * What a .coppice file holds; docs/model-format.md outlines its sections. `columns` lists the features' columns in
 * order, then the target's.
 */
export interface SavedModel extends Omit<Description, keyof Model> {
  model: Model;
  /** The rows of the data file that the model was trained on, ascending. */
  trainingRows: Uint32Array;
  /** Null in files before format version 4, and in a model that is not being saved. */
  rowHashes: RowHashes | null;
  /** Null where the file has none that this release can show. */
  summary: Summary | null;
}

const MOST_ROWS = 2 ** 31;

async function treeSections({ features, target, trees }: Model, runner: Runner): Promise<Section[]> {
  const groups = groupTrees(trees);
  const input = { groups, shape: shapeOf(features, target.classes.length), roundsVariances: trees.length > 1 };
  const packed = await runner.map(packTask, input, groups.length, { label: 'Saving' });
  return packed.map((bytes) => ({ tag: 'TREE', bytes }));
}

export async function encodeModel(saved: SavedModel, runner: Runner): Promise<Uint8Array> {
  const { model, trainingRows, rowHashes, summary, ...about } = saved;
  const { trees, ...learned } = model;
  // Clock times are not rounded: at four digits, 8:02 would come back as 8:01:58.8.
  const profiles = model.features.map((feature, index) =>
    feature.type === 'number' && feature.isClock ? about.profiles[index] : shortProfile(about.profiles[index]),
  );
  const description = stringifyTables({ ...learned, ...about, profiles });
  // This check keeps a file that would not open from being written.
  checkDescription(parseTables(description));
  const marks = new Uint8Array(Math.ceil(about.data.rows / 8));
  for (const row of trainingRows) marks[row >> 3] |= 1 << (row & 7);
  const [text, forest] = await Promise.all([
    textSection(description, stringifyTables(summary && storedSummary(summary))),
    treeSections(model, runner),
  ]);
  return frame([text, { tag: 'ROWS', bytes: deflateRawSync(marks) }, ...hashSections(rowHashes), ...forest]);
}

/** The layout is the hash length, a byte for `isGrid`, then a key for each training and then each test row. */
function hashSections(hashes: RowHashes | null): Section[] {
  if (!hashes) return [];
  const width = hashes.bytes + 1;
  const bytes = Buffer.alloc(2 + width * hashes.keys.length);
  bytes.set([hashes.bytes, +hashes.isGrid]);
  hashes.keys.forEach((key, row) => bytes.writeUIntLE(key, 2 + width * row, width));
  return [{ tag: 'HASH', bytes }];
}

function rowHashesIn(sections: Section[], trainingRows: number): RowHashes | null {
  if (tagged(sections, 'HASH').length === 0) return null;
  const bytes = Buffer.from(only(sections, 'HASH'));
  const width = bytes[0] + 1;
  const rows = (bytes.length - 2) / width;
  expect(width <= 6 && Number.isInteger(rows) && rows >= trainingRows, 'its hashes do not match its rows');
  return {
    bytes: bytes[0],
    isGrid: bytes[1] === 1,
    keys: new Float64Array(rows).map((_, row) => bytes.readUIntLE(2 + width * row, width)),
  };
}

function trainingRowsIn(sections: Section[], rows: number): Uint32Array {
  const length = Math.ceil(rows / 8);
  const marks = inflate(only(sections, 'ROWS'), length);
  expect(marks.length === length && rows < MOST_ROWS, 'its training rows do not match its data');
  return positionsWhere(rows, (row) => ((marks[row >> 3] >> (row & 7)) & 1) === 1);
}

async function treesIn(sections: Section[], { features, target, settings, combination }: Description, runner: Runner) {
  const groups = tagged(sections, 'TREE').map((bytes) => sharedCopy(Uint8Array, bytes));
  const listed =
    tagged(sections, 'VALS').length > 0
      ? unpackListed(splitStreams(only(sections, 'VALS')), features.length)
      : undefined;
  const shape = shapeOf(features, target.classes.length, listed);
  const unpacked = await runner.map(unpackTask, { groups, shape }, groups.length, { label: 'Opening the model' });
  const trees = unpacked.flatMap((group): Tree[] => {
    if ('damage' in group) throw new Damaged(group.damage);
    return group;
  });
  expect(trees.length === settings.trees * treesPerRound(combination), 'it has more or fewer trees than it says');
  const counted = combination.members === null ? target.classes.length : 0;
  expect(
    trees.every(({ classCount }) => classCount === counted),
    'its trees do not match its target',
  );
  return trees;
}

function headerIn(sections: Section[]): Description & Pick<SavedModel, 'summary'> {
  const { description, summary } = textIn(sections);
  const checked = checkDescription(description);
  return { ...checked, summary: readSummary(summary, checked.experiment) };
}

const onThisThread = (): Runner => new Pool(1, '').runner(newCancelFlag());

function explained(error: unknown, name: string): unknown {
  if (!(error instanceof Damaged)) return error;
  return new InputError(`The model ${quoted(name)} is damaged (${error.message}); use another copy or save it again.`);
}

/** What a file says about its model, without unpacking the trees. */
export function decodeHeader(bytes: Uint8Array, name: string): Description & Pick<SavedModel, 'summary'> {
  try {
    return headerIn(unframe(bytes, name));
  } catch (error) {
    throw explained(error, name);
  }
}

/** `name` is what messages call the file. */
export async function decodeModel(bytes: Uint8Array, name: string, runner = onThisThread()): Promise<SavedModel> {
  try {
    const sections = unframe(bytes, name);
    const description = headerIn(sections);
    const { target, features, settings, combination, decision, ...about } = description;
    const trainingRows = trainingRowsIn(sections, about.data.rows);
    const model = {
      target,
      features,
      settings,
      combination,
      decision,
      trees: await treesIn(sections, description, runner),
    };
    return {
      ...about,
      model: versionOf(bytes) < 4 ? withNotation(model, about.profiles) : model,
      trainingRows,
      rowHashes: rowHashesIn(sections, trainingRows.length),
    };
  } catch (error) {
    throw explained(error, name);
  }
}

export function modelFileBytes(path: string): Uint8Array {
  if (fromDisk(path, () => statSync(path)).isDirectory()) {
    throw new InputError(`${quoted(path)} is a folder; choose a .coppice file.`);
  }
  return fromDisk(path, () => readFileSync(path));
}

/** With a job's runner, a large forest opens on every thread. */
export const openModel = async (path: string, runner?: Runner): Promise<SavedModel> =>
  decodeModel(modelFileBytes(path), path, runner);
