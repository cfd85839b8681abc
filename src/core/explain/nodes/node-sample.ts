import type { Run } from '../../train/run';
import { Grower } from '../../learn/tree/grower';
import { scratch } from '../../learn/search/scratch';
import { categoryColumn } from '../../prepare/features/training-set';
import { newCancelFlag } from '../../parallel';
import type { Sample } from '../../prepare/problem';
import { sampleAt } from '../../prepare/define-problem';
import { countedSample } from './held-out';
import { rowsAtNode } from './node-rows';

/** How often one tree's bootstrap drew each training row. Bags store only in or out, so this repeats the draw. */
function drawsOf({ problem, settings }: Run, treeIndex: number): Uint8Array {
  const { y } = problem.train;
  const columns = [categoryColumn(new Uint8Array(y.length), 1)];
  const set = { columns, y, classCount: problem.target.classes.length, binned: false };
  new Grower(set, { ...settings, maxDepth: 0 }, newCancelFlag()).grow(treeIndex);
  return scratch.draws.slice(0, y.length);
}

/** The rows that a node was grown on. A row that the bootstrap drew twice is listed twice. */
export function nodeSample(run: Run, treeIndex: number, path: string): Sample {
  const { train } = run.problem;
  const positions = rowsAtNode(run, treeIndex, path, train);
  const draws = run.settings.bootstrap ? drawsOf(run, treeIndex) : new Uint8Array(train.rows.length).fill(1);
  const size = positions.reduce((sum, position) => sum + draws[position], 0);
  const drawn = new Uint32Array(size);
  let at = 0;
  for (const position of positions) drawn.fill(position, at, (at += draws[position]));
  return sampleAt(countedSample(run, train), drawn);
}
