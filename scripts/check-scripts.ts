// Runs the exported scikit-learn, tidymodels and Spark scripts, and compares the scores that they print with Coppice's.
// Usage: npm run check-scripts -- [sklearn] [tidymodels] [pyspark] [experiment...]
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { exportPyspark } from '../src/core/export/pyspark/pyspark';
import { exportSklearn } from '../src/core/export/sklearn/sklearn';
import { exportTidymodels } from '../src/core/export/tidymodels/tidymodels';
import {
  awkwardSheet,
  deliveries,
  FORMAT_CASES,
  pagedReport,
  SCRIPT_CASES,
  subjectOf,
} from '../test/support/script-cases';
import { serialRunner } from '../test/support/serial-runner';
import { fileSource, openSession } from '../test/support/session';
import { sharedFile } from '../test/support/shared-data';
import { PART_FILES, partRows } from '../test/unit/agreement/part-files';
import { localSpark } from './local-spark';
import { scikitLearnPython, tidymodelsRscript } from './peers.js';

/** The scripts print four decimals. */
const EXACT = 1e-4;
/** The tolerance for scores from 0 to 1 when a peer grows a different model or tests on different rows. */
const LOOSE = 0.15;

const folder = mkdtempSync(join(tmpdir(), 'coppice-scripts-'));
const spark = localSpark(folder);
const runWith = (program: () => string) => (script: string) =>
  spawnSync(program(), [script], { cwd: folder, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C.UTF-8' } });

const peers = [
  { name: 'sklearn', write: exportSklearn, extension: 'py', run: runWith(scikitLearnPython), drawsAlike: true },
  { name: 'tidymodels', write: exportTidymodels, extension: 'R', run: runWith(tidymodelsRscript) },
  {
    name: 'pyspark',
    write: exportPyspark,
    extension: 'spark.py',
    run: spark.run,
    cutsIntoBins: true,
    lacks: { increasing: undefined },
  },
];

writeFileSync(join(folder, 'sheet.csv'), awkwardSheet());
writeFileSync(join(folder, 'later.csv'), awkwardSheet(2, ''));
writeFileSync(join(folder, 'sheet.csv.gz'), gzipSync(awkwardSheet()));
writeFileSync(join(folder, 'pages.csv'), pagedReport());
writeFileSync(join(folder, 'europe.csv'), deliveries('europe'));
writeFileSync(join(folder, 'states.csv'), deliveries('states'));
writeFileSync(join(folder, 'titled.csv'), deliveries('states', 'Deliveries\n\n'));
execFileSync(scikitLearnPython(), [join(import.meta.dirname, 'write-typed-files.py')], { cwd: folder });
const cases = [...SCRIPT_CASES.map((each) => ({ ...each, file: 'sheet.csv' })), ...FORMAT_CASES];

for (const [index, file] of Object.values(PART_FILES).entries()) {
  const name = `parts-${index + 1}`;
  const [header, ...rows] = partRows(file);
  const marked = rows.map((row, at) => [...row, at % 4 ? 'train' : 'test']);
  writeFileSync(join(folder, `${name}.csv`), stringify([[...header, 'set'], ...marked]));
  const split = { splitBy: 'marker', splitColumn: 'set' };
  const experiment = { target: 'y', features: header.slice(0, 2), ...split, maxDepth: 3, ...file.settings };
  cases.push({ name, experiment, file: `${name}.csv` } as (typeof cases)[number]);
}

const titanic = sharedFile('course/titanic.csv');
if (existsSync(titanic)) {
  copyFileSync(titanic, join(folder, 'titanic.csv'));
  const features = ['sex', 'pclass', 'age', 'sibsp', 'parch', 'fare'];
  for (const maxDepth of [1, 3]) {
    const experiment = { target: 'survived', features, testSize: 0.3, seed: 1, missing: 'impute', maxDepth };
    cases.push({ name: `titanic-${maxDepth}`, isExact: true, experiment, file: 'titanic.csv' });
  }
}

/** The items that the arguments name, or all if they name none. */
function chosen<Item extends { name: string }>(items: Item[]): Item[] {
  const named = items.filter(({ name }) => process.argv.includes(name));
  return named.length > 0 ? named : items;
}

/** Each figure of lines such as "test: rows 268, accuracy 0.8022". */
const figuresIn = (output: string) =>
  [...output.matchAll(/^(train|test): (.*)$/gm)].flatMap(([, set, figures]) =>
    figures.split(', ').map((figure) => ({ set, measure: figure.split(' ')[0], value: Number(figure.split(' ')[1]) })),
  );

for (const { name, experiment, isExact, file, refusedBy } of chosen(cases)) {
  const session = openSession(fileSource(join(folder, file)));
  const subject = subjectOf(await session.run(experiment, serialRunner()), file);
  const { by } = subject.recipe.split;
  for (const peer of chosen(peers).filter((each) => each.name !== refusedBy)) {
    // A script uses all the rows, also where Coppice used a sample.
    const repeated = { ...experiment, sample: undefined, ...peer.lacks };
    const { rows, metrics } = await session.job('train', { experiment: repeated });
    const script = `${name}.${peer.extension}`;
    writeFileSync(join(folder, script), peer.write(subject));
    const { status, stdout, stderr } = await peer.run(script);
    const hasSameRows = by !== 'group' && (by !== 'random' || peer.drawsAlike);
    const figures = figuresIn(stdout);
    const faults = figures.flatMap(({ set, measure, value }) => {
      const ours = measure === 'rows' ? rows[set] : metrics[set][measure.replace('-explained', 'Explained')];
      const isSame = hasSameRows && (measure === 'rows' || (isExact && !peer.cutsIntoBins));
      const isCompared = isSame || ['accuracy', 'auc', 'r2', 'deviance-explained'].includes(measure);
      const isClose = Math.abs(value - ours) <= (isSame ? EXACT : LOOSE);
      return isCompared && !isClose ? [`${set} ${measure} is ${value}, against ${ours}`] : [];
    });
    if (status !== 0 || figures.length === 0 || /nan|NA/.test(stdout)) faults.push(stderr);
    console.log(`${faults.length > 0 ? 'FAIL' : 'ok  '} ${script}  ${stdout.trim().replaceAll('\n', '; ')}`);
    for (const fault of faults) console.log(`     ${fault}`);
    if (faults.length > 0) process.exitCode = 1;
  }
  session.close();
}
spark.close();
console.log(`The scripts are in ${folder}.`);
