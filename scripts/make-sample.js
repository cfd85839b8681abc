// Writes media/sample/penguins.csv from the vega-datasets package.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';

const penguins = JSON.parse(readFileSync(new URL('../node_modules/vega-datasets/data/penguins.json', import.meta.url)));
// One bird's sex is recorded as ".", which stands for unknown.
const rows = penguins.map((penguin) => ({ ...penguin, Sex: penguin.Sex === '.' ? null : penguin.Sex }));
writeFileSync(new URL('../media/sample/penguins.csv', import.meta.url), stringify(rows, { header: true }));
