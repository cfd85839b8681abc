import { readFileSync, statSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { InputError } from '../core/errors';
import type { Model } from '../core/learn/model';
import type { Tree } from '../core/learn/tree';
import { newCancelFlag, type Runner } from '../core/parallel';
import { positionsWhere } from '../core/prepare/cells';
import { sharedCopy } from '../core/shared-arrays';
import { Damaged, expect } from '../core/store/damage';
import { checkDescription, type Description } from '../core/store/description';
import { shapeOf } from '../core/store/tree-streams';
import { quoted } from '../core/words';
import { frame, type Section, unframe } from './model-frame';
import { readSummary, storedSummary, type Summary } from './model-summary';
import { groupTrees, inflate, packTask, unpackTask } from './model-trees';
import { fromDisk } from './read-content';
import { Pool } from './threads/pool';

/**
 * What a .coppice file holds; docs/model-format.md describes each part. `columns` are the features' in their order and
 * then the target's, ready for `readTableAs`.
 */
export interface SavedModel extends Omit<Description, keyof Model> {
  model: Model;
  /** The rows of the data file that the model was trained on, ascending. */
  trainingRows: Uint32Array;
  /** Null where the file has none that this release can show. */
  summary: Summary | null;
}

const MOST_JSON_BYTES = 2 ** 28;
const MOST_ROWS = 2 ** 31;

const packJson = (value: unknown) => deflateRawSync(JSON.stringify(value));

function unpackJson(bytes: Uint8Array): unknown {
  const text = inflate(bytes, MOST_JSON_BYTES).toString();
  try {
    return JSON.parse(text);
  } catch {
    throw new Damaged('its description cannot be read');
  }
}

export async function encodeModel(saved: SavedModel, runner: Runner): Promise<Uint8Array> {
  const { model, trainingRows, summary, ...about } = saved;
  const { trees, ...learned } = model;
  const description = packJson({ ...learned, ...about });
  // A file that would not open is never written.
  checkDescription(unpackJson(description));
  const marks = new Uint8Array(Math.ceil(about.data.rows / 8));
  for (const row of trainingRows) marks[row >> 3] |= 1 << (row & 7);
  const groups = groupTrees(trees);
  const shape = shapeOf(model.features, model.target.classes.length);
  const packed = await runner.map(packTask, { groups, shape }, groups.length, { label: 'Saving' });
  return frame([
    { tag: 'DESC', bytes: description },
    { tag: 'ROWS', bytes: deflateRawSync(marks) },
    ...packed.map((bytes) => ({ tag: 'TREE', bytes })),
    ...(summary ? [{ tag: 'SUMM', bytes: packJson(storedSummary(summary)) }] : []),
  ]);
}

const tagged = (sections: Section[], wanted: string): Uint8Array[] =>
  sections.filter(({ tag }) => tag === wanted).map(({ bytes }) => bytes);

function only(sections: Section[], tag: string): Uint8Array {
  const found = tagged(sections, tag);
  expect(found.length === 1, 'a part is missing or repeated');
  return found[0];
}

function trainingRowsIn(sections: Section[], rows: number): Uint32Array {
  const length = Math.ceil(rows / 8);
  const marks = inflate(only(sections, 'ROWS'), length);
  expect(marks.length === length && rows < MOST_ROWS, 'its training rows do not match its data');
  return positionsWhere(rows, (row) => ((marks[row >> 3] >> (row & 7)) & 1) === 1);
}

async function treesIn(sections: Section[], { features, target, settings }: Description, runner: Runner) {
  const groups = tagged(sections, 'TREE').map((bytes) => sharedCopy(Uint8Array, bytes));
  const shape = shapeOf(features, target.classes.length);
  const unpacked = await runner.map(unpackTask, { groups, shape }, groups.length, { label: 'Opening the model' });
  const trees = unpacked.flatMap((group): Tree[] => {
    if ('damage' in group) throw new Damaged(group.damage);
    return group;
  });
  expect(trees.length === settings.trees, 'it has more or fewer trees than it says');
  return trees;
}

function summaryIn(sections: Section[]): Summary | null {
  try {
    return readSummary(unpackJson(only(sections, 'SUMM')));
  } catch (error) {
    if (error instanceof Damaged) return null;
    throw error;
  }
}

const onThisThread = (): Runner => new Pool(1, '').runner(newCancelFlag());

function explained(error: unknown, name: string): unknown {
  if (!(error instanceof Damaged)) return error;
  return new InputError(`The model ${quoted(name)} is damaged (${error.message}); use another copy or save it anew.`);
}

/** What a file says about its model, without unpacking the trees. */
export function decodeHeader(bytes: Uint8Array, name: string): Description & Pick<SavedModel, 'summary'> {
  try {
    const sections = unframe(bytes, name);
    return { ...checkDescription(unpackJson(only(sections, 'DESC'))), summary: summaryIn(sections) };
  } catch (error) {
    throw explained(error, name);
  }
}

/** `name` is what messages call the file. */
export async function decodeModel(bytes: Uint8Array, name: string, runner = onThisThread()): Promise<SavedModel> {
  try {
    const sections = unframe(bytes, name);
    const description = checkDescription(unpackJson(only(sections, 'DESC')));
    const { target, features, settings, decision, ...about } = description;
    return {
      ...about,
      model: { target, features, settings, decision, trees: await treesIn(sections, description, runner) },
      trainingRows: trainingRowsIn(sections, about.data.rows),
      summary: summaryIn(sections),
    };
  } catch (error) {
    throw explained(error, name);
  }
}

/** With a job's runner, a large forest opens on every thread. */
export async function openModel(path: string, runner?: Runner): Promise<SavedModel> {
  if (fromDisk(path, () => statSync(path)).isDirectory()) {
    throw new InputError(`${quoted(path)} is a folder; choose a .coppice file.`);
  }
  return decodeModel(
    fromDisk(path, () => readFileSync(path)),
    path,
    runner,
  );
}
