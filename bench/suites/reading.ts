import { join } from 'node:path';
import { formatsPython } from '../../scripts/peers.js';
import { cache, prepareCase, type PreparedCase } from '../data';
import { measure, measureCoppice, peerScript } from '../processes';
import { markdownTable, median } from '../report';
import type { Suite } from '../suite';

const pandas = (...args: string[]) => measure<number>(formatsPython(), peerScript('formats.py'), ...args).output;

function compare(data: PreparedCase, runs: number, threads: number): string[][] {
  const stem = join(cache, `${data.name}-twin`);
  pandas('write', data.csv, data.delimiter ?? ',', stem);
  return ['csv', 'csv.gz', 'xlsx', 'parquet'].map((ending) => {
    console.error(`${data.name}, reading ${ending}`);
    const file = `${stem}.${ending}`;
    const ours = () => measureCoppice<{ seconds: { read: number } }>('inspect', file, { threads }).output.seconds.read;
    const seconds = [ours, () => pandas('read', file)].map((time) => median(Array.from({ length: runs }, time)));
    return [data.name, ending, ...seconds.map((each) => each.toFixed(3))];
  });
}

export const reading: Suite = ({ cases, runs, threads }) =>
  [
    '## Reading one table in each format',
    markdownTable(
      ['case', 'format'],
      ['Coppice, s', 'pandas, s'],
      cases.map(prepareCase).flatMap((data) => compare(data, runs, threads)),
    ),
    'Each is timed in a fresh process, with the loading of its parser. pandas reads with pyarrow and openpyxl.',
  ].join('\n\n');
