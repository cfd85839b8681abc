import { spawnSync } from 'node:child_process';
import { ensureCondaEnv, programIn } from '../../scripts/conda.js';
import { scikitLearnPython } from '../../scripts/peers.js';

const DRIVER = `
import csv, json, sys
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
source, expression, given = json.loads(sys.stdin.buffer.read())
exec(compile(source.encode(), "model.py", "exec"), module := {})
predict, feeds, rows = module.get("predict"), module.get("feeds"), given
if isinstance(given, dict) and given["loader"] == "pandas":
    import pandas as pd
    rows = pd.read_csv(given["path"], sep=given["delimiter"], **given["pandas"]).to_dict("records")
elif isinstance(given, dict):
    with open(given["path"], encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=given["delimiter"]))
print(json.dumps(eval(expression)))`;

/** A UTF-8 file, and how Python is to load it. `pandas` holds more arguments of read_csv. */
export interface CsvFile {
  path: string;
  delimiter?: string;
  loader?: 'csv' | 'pandas';
  pandas?: Record<string, unknown>;
}

export interface Predicted {
  prediction: string | number;
  /** In the order of the model's classes; empty for a regression. */
  probabilities: number[];
}

let plainPython: string | undefined;

function findPython(): string {
  // On Windows, python3 may be a stub that only points to the Store.
  plainPython ??= ['python3', 'python'].find((name) => /^Python 3/.test(String(spawnSync(name, ['--version']).stdout)));
  return (plainPython ??= programIn(ensureCondaEnv('python', ['python']), 'python'));
}

/** pandas comes from conda-forge. Allow minutes for its first use. */
export const canUsePandas = (): boolean => !spawnSync('micromamba', ['--version']).error;

/** A test that runs where pandas can be installed, and is listed as skipped elsewhere. */
export function itWithPandas(title: string, body: Mocha.Func): void {
  if (canUsePandas()) it(title, body);
  else it.skip(`${title} (skipped: pandas needs micromamba)`);
}

/** The value of an expression, as JSON text. It can use the module's `predict` or `feeds`, and `rows`. */
export function pythonJson(source: string, expression: string, rows: CsvFile | unknown[] = []): string {
  const given = Array.isArray(rows) ? rows : { delimiter: ',', loader: 'csv', pandas: {}, ...rows };
  // -S leaves out installed packages, so that the module cannot lean on one.
  const [python, ...flags] =
    'loader' in given && given.loader === 'pandas' ? [scikitLearnPython()] : [findPython(), '-S', '-W', 'error'];
  const input = JSON.stringify([source, expression, given]);
  const options = { input, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr, error } = spawnSync(python, ['-I', ...flags, '-c', DRIVER], options);
  if (status !== 0) throw error ?? new Error(stderr);
  return stdout;
}

/** What an exported module predicts for each row of a file, or for each of some records. */
export function predictInPython(source: string, rows: CsvFile | unknown[]): Predicted[] {
  const expression = `[{**result, "probabilities": list(result.get("probabilities", {}).values())}
    for result in map(predict, rows)]`;
  return JSON.parse(pythonJson(source, expression, rows));
}
