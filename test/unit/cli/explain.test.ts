import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { estimateSentence } from '../../../src/cli/commands/explain';
import { randomStream } from '../../support/random-table';
import { toCsv } from '../../support/session';
import { coppice, fruitCsv, scratchFile } from './run-cli';

function trained(name, text, flags) {
  const data = scratchFile(`${name}.csv`, text);
  const model = join(dirname(data), `${name}.coppice`);
  const { status, stderr } = coppice('train', data, flags, '--out', model);
  assert.equal(status, 0, stderr);
  return { data, model };
}

function explained(model, data, ...words) {
  const { status, stdout, stderr } = coppice('explain', model, '', data, ...words);
  assert.equal(status, 0, stderr);
  return stdout;
}

function refused(sentence, model, data, ...words) {
  const { status, stdout, stderr } = coppice('explain', model, '', data, ...words);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
  assert.match(stderr, sentence);
}

const rounded = (text) =>
  parse(text).map((cells) => cells.map((cell) => (Number.isNaN(+cell) ? cell : +Number(cell).toFixed(9) + 0)));

describe('coppice explain', () => {
  let fruit;
  before(() => (fruit = trained('explained-fruit', fruitCsv(), '--target ripe --test-size 0 --max-depth 1')));

  it('credits the one deciding column with the way from half to certainty, in any order of columns', () => {
    const data = scratchFile('new-fruit.csv', 'Weight;note;colour;softness\n100;"a\nb";blue;7\n;c;red;1\n');
    assert.deepEqual(rounded(explained(fruit.model, data)), [
      ['line', 'baseline', 'prediction', 'probability', 'shap_weight', 'shap_colour', 'shap_softness'],
      [2, 0.5, 'yes', 1, 0, 0, 0.5],
      [4, 0.5, 'no', 0, 0, 0, -0.5],
    ]);
  });

  it('explains the class that is asked for, and says which', () => {
    const data = scratchFile('two-fruit.csv', 'weight,colour,softness\n100,blue,7\n100,red,1\n');
    assert.match(coppice('explain', fruit.model, '', data).stderr, /probability of "yes"/);
    const { stdout, stderr } = coppice('explain', fruit.model, '--class no', data);
    assert.match(stderr, /probability of "no"/);
    assert.deepEqual(rounded(stdout).slice(1), [
      [2, 0.5, 'yes', 0, 0, 0, -0.5],
      [3, 0.5, 'no', 1, 0, 0, 0.5],
    ]);
    refused(/no class "maybe"; choose "no" or "yes"/, fruit.model, data, '--class', 'maybe');
  });

  it('refuses a class for a model of numbers', () => {
    const { model, data } = trained('explained-weight', fruitCsv(), '--target weight');
    refused(/has no classes; leave out --class/, model, data, '--class', 'yes');
  });

  it('gives each term of a sum its distance from its mean', () => {
    const rows = Array.from({ length: 40 }, (_, row) => [row % 2, (row >> 1) % 2, 10 * (row % 2) + ((row >> 1) % 2)]);
    const flags = '--target y --task regression --features a,b --test-size 0 --max-depth 2';
    const { model, data } = trained('explained-sum', toCsv(['a', 'b', 'y'], rows), flags);
    assert.deepEqual(rounded(explained(model, data, '--rows', '2')), [
      ['line', 'baseline', 'prediction', 'shap_a', 'shap_b'],
      [2, 5.5, 0, -5, -0.5],
      [3, 5.5, 10, 5, -0.5],
    ]);
  });

  it('adds up for every row of a forest, and writes the same on any number of threads', () => {
    const random = randomStream(1);
    const rows = Array.from({ length: 600 }, () => [random(), random(), `c${Math.floor(3 * random())}`]);
    const flags = '--target y --model forest --trees 150 --max-features 1 --min-split 2';
    const { model, data } = trained('explained-noise', toCsv(['a', 'b', 'y'], rows), flags);
    const text = explained(model, data, '--threads', '3');
    assert.equal(explained(model, data, '--threads', '1'), text);
    const records = parse(text, { columns: true, cast: true });
    assert.equal(records.length, 600);
    for (const { baseline, probability, shap_a, shap_b } of records) {
      assert.ok(Math.abs(baseline + shap_a + shap_b - probability) < 1e-9);
    }
  });

  it('reads an unclear date as the clear ones around it, as predict does', () => {
    const rows = Array.from({ length: 48 }, (_, row) => [
      `${13 + ((row * 5) % 11)}/0${row % 2 ? 9 : 2}/2024`,
      row % 2 ? 'autumn' : 'winter',
    ]);
    const { model } = trained('explained-dates', toCsv(['day', 'y'], rows), '--target y --features day --max-depth 1');
    const data = scratchFile('new-dates.csv', 'day,note\n02/09/2024,a\n02/20/2024,b\n02/21/2024,c\nsoon,d\n');
    const labels = (text) => parse(text, { columns: true }).map((row) => row.prediction);
    const { stdout, stderr } = coppice('explain', model, '', data);
    assert.deepEqual(labels(stdout).slice(0, 3), ['winter', 'winter', 'winter']);
    assert.deepEqual(labels(stdout), labels(coppice('predict', model, '', data).stdout));
    assert.match(stderr, /read month first[^]*not a date/);
    const unclear = scratchFile('unclear-dates.csv', 'day,note\n02/09/2024,a\n');
    assert.deepEqual(labels(explained(model, unclear)), ['autumn']);
    assert.deepEqual(labels(explained(model, unclear, '--date-order', 'mdy')), ['winter']);
  });

  it('keeps the lines of a file of many chunks, and stops at the row that is asked for', () => {
    const rows = Array.from({ length: 6000 }, (_, row) => [row % 3 ? 1 : 7, 'red', 100, 'x'.repeat(200)]);
    const data = scratchFile('long-fruit.csv', toCsv(['softness', 'colour', 'weight', 'note'], rows));
    const records = parse(explained(fruit.model, data, '--rows', '5000'), { columns: true, cast: true });
    assert.deepEqual(
      records.map(({ line, prediction }) => [line, prediction]),
      rows.slice(0, 5000).map(([softness], row) => [row + 2, softness > 4 ? 'yes' : 'no']),
    );
  });

  it('keeps a class from running as a formula, and a negative one a number', () => {
    const text = fruitCsv().replaceAll(',yes', ',=1+1').replaceAll(',no', ',-1');
    const { model, data } = trained('explained-formula', text, '--target ripe --max-depth 1');
    const labels = parse(explained(model, data, '--rows', '4'), { columns: true }).map((row) => row.prediction);
    assert.deepEqual(labels, ['-1', '-1', "'=1+1", "'=1+1"]);
  });

  it('replaces a file only when forced, and never an input', () => {
    const { model, data } = fruit;
    const out = scratchFile('taken.csv', 'mine');
    refused(/exists; add --force/, model, data, '--out', out);
    assert.equal(readFileSync(out, 'utf8'), 'mine');
    assert.equal(JSON.parse(explained(model, data, '--out', out, '--force', '--json')).rows, 80);
    assert.equal(readFileSync(out, 'utf8'), explained(model, data));
    refused(/is an input/, model, data, '--out', data, '--force');
    refused(/is an input/, model, data, '--out', model, '--force');
  });

  it('refuses bad input in a sentence, and leaves no file', () => {
    const { model, data } = fruit;
    const out = join(dirname(data), 'never.csv');
    refused(/lacks the column "softness"/, model, scratchFile('few.csv', 'colour,weight\nred,1\n'), '--out', out);
    refused(/rows.*whole number/, model, data, '--rows', '0', '--out', out);
    refused(/There is no folder/, model, data, '--out', join(out, 'deeper.csv'));
    refused(/add --out/, model, data, '--json');
    assert.equal(existsSync(out), false);
  });

  it('words an estimate only for a long wait', () => {
    assert.equal(estimateSentence(100, 2), null);
    assert.match(estimateSentence(5000, 42.4), /^Explaining 5,000 rows will take about 42 seconds;/);
    assert.match(estimateSentence(5000, 600), /about 10 minutes;/);
    assert.match(estimateSentence(5000, 10_800), /about 3 hours;/);
  });
});
