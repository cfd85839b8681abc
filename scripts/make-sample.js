// Writes media/sample: the penguins from the vega-datasets package, and two sets generated from a fixed seed.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { mersenne } from 'pure-rand/generator/mersenne';

const write = (name, rows) =>
  writeFileSync(new URL(`../media/sample/${name}`, import.meta.url), stringify(rows, { header: true }));

const penguins = JSON.parse(readFileSync(new URL('../node_modules/vega-datasets/data/penguins.json', import.meta.url)));
// One bird's sex is recorded as ".", which stands for unknown.
write(
  'penguins.csv',
  penguins.map((penguin) => ({ ...penguin, Sex: penguin.Sex === '.' ? null : penguin.Sex })),
);

const generator = mersenne(1);
const uniform = () => ((generator.next() >>> 0) + 0.5) / 2 ** 32;
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
const rounded = (value) => Number(value.toFixed(2));

function moon() {
  const isUpper = uniform() < 0.5;
  const angle = Math.PI * uniform();
  const side = isUpper ? 1 : -1;
  return {
    x: rounded(side * (Math.cos(angle) - 0.5) + 0.27 * normal()),
    y: rounded(side * (Math.sin(angle) - 0.25) + 0.27 * normal()),
    noise_1: rounded(normal()),
    noise_2: rounded(normal()),
    moon: isUpper ? 'upper' : 'lower',
  };
}

function wave() {
  const [x, slope, noise] = [10 * uniform(), normal(), normal()].map(rounded);
  return { x, slope, noise, height: rounded(10 * Math.sin(x) + 2 * x + 3 * slope + 2 * normal()) };
}

write('moons.csv', Array.from({ length: 600 }, moon));
write('waves.csv', Array.from({ length: 500 }, wave));
