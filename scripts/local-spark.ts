import { spawn } from 'node:child_process';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { sparkPython } from './peers.js';

function start(cwd: string) {
  const python = sparkPython();
  const java = join(dirname(python), process.platform === 'win32' ? 'Library' : '..', 'lib', 'jvm');
  const env = {
    ...process.env,
    JAVA_HOME: java,
    PYSPARK_PYTHON: python,
    SPARK_LOCAL_IP: '127.0.0.1',
    LC_ALL: 'C.UTF-8',
  };
  const child = spawn(python, [join(import.meta.dirname, 'run-in-spark.py')], {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  return { input: child.stdin, answers: createInterface(child.stdout)[Symbol.asyncIterator]() };
}

/** Runs scripts one after another in one Spark, since starting it takes longer than most scripts. */
export function localSpark(folder: string) {
  let spark: ReturnType<typeof start> | undefined;
  return {
    async run(script: string): Promise<{ status: number; stdout: string; stderr: string }> {
      spark ??= start(folder);
      spark.input.write(`${script}\n`);
      const answer = await spark.answers.next();
      if (answer.done) throw new Error(`Spark ended while it ran ${script}.`);
      return JSON.parse(answer.value);
    },
    close: () => spark?.input.end(),
  };
}
