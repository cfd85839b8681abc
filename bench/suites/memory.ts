import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../../src/core/words';
import { cache } from '../data';
import { cli, flagsOf, measure } from '../processes';
import { markdownTable } from '../report';
import { shapes, writeShape } from '../shapes';
import type { Suite } from '../suite';

const boundFor = (fileBytes: number) => 3 * fileBytes + 100e6;
const inMegabytes = (bytes: number) => formatCount(Math.round(bytes / 1e6));

/** The highest peak of `coppice inspect` on each shape of file, against the bound that the docs state. */
export const memory: Suite = ({ files, megabytes, runs, threads }) => {
  const path = join(cache, 'shape.csv');
  const rows = shapes
    .filter(({ name }) => name.includes(files))
    .map((shape) => {
      console.error(shape.name);
      const flags = flagsOf({ threads, encoding: shape.encoding ?? 'utf-8' });
      const peaks = megabytes.map((size) => {
        writeShape(shape, size * 1e6, path);
        const inspect = () => measure(process.execPath, cli, 'inspect', path, '--json', ...flags).peakBytes;
        const peak = Math.max(...Array.from({ length: runs }, inspect));
        return `${peak > boundFor(statSync(path).size) ? 'over: ' : ''}${inMegabytes(peak)}`;
      });
      rmSync(path);
      return [shape.name, ...peaks];
    });
  const bounds = ['The bound', ...megabytes.map((size) => inMegabytes(boundFor(size * 1e6)))];
  const sizes = megabytes.map((size) => `${formatCount(size)} MB`);
  return `## Peak memory of reading, MB\n\n${markdownTable(['file'], sizes, [bounds, ...rows])}`;
};
