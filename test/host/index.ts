import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

async function runSuite(record) {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ timeout: 60_000 });
  for (const name of readdirSync(__dirname)) if (name.endsWith('.test.cjs')) mocha.addFile(join(__dirname, name));
  await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on('pass', (test) => record(`${test.fullTitle()} (${test.duration} ms)`))
      .on('fail', (test, error) => record(test.fullTitle(), error)),
  );
}

/** The entry point that the editor calls. Results go to a file, the one channel that both editors have. */
export async function run() {
  const results = [];
  const record = (title, error) => results.push({ title, error: error && `${error.message}\n${error.stack}` });
  await runSuite(record).catch((error) => record('loading the suite', error));
  const report = process.env.COPPICE_REPORT;
  writeFileSync(`${report}.part`, JSON.stringify(results));
  renameSync(`${report}.part`, report);
}
