import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { Cancelled, InputError, recognised } from '../core/errors';
import { commands } from './command-table';
import { REFUSED, watchStreams, writeTo } from './output/streams';
import { print } from './output/terminal';

const OUR_FAULT = 1;

/** Commander's "error: unknown option '--x'\n(Did you mean --y?)" as one sentence. */
function usageSentence(message: string, command: Command): string {
  const [cause, suggestion] = message
    .trim()
    .replace(/^error: /, '')
    .split(/\n\(Did (?=you mean)/);
  const name = command.parent ? `coppice ${command.name()}` : 'coppice';
  const wayOut = suggestion ? `did ${suggestion.slice(0, -1)}` : `see ${name} --help.`;
  return `${cause[0].toUpperCase()}${cause.slice(1).replace(/\.$/, '').replace('. E', ': e')}; ${wayOut}`;
}

function createProgram(): Command {
  const program = new Command('coppice').description(description).version(version);
  for (const create of commands) program.addCommand(create());
  for (const command of [program, ...program.commands]) {
    command.exitOverride().configureOutput({
      writeOut: (text) => writeTo(process.stdout, text),
      writeErr: (text) => writeTo(process.stderr, text),
      outputError: (message) => {
        throw new InputError(usageSentence(message, command));
      },
    });
  }
  return program;
}

function report(error: unknown): number {
  // The program reading the output has closed the pipe.
  if (error instanceof Cancelled) return 0;
  // Commander has printed the help or the version.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : REFUSED;
  if (error instanceof InputError) {
    print(process.stderr, [error.message]);
    return REFUSED;
  }
  const details = error instanceof Error && error.stack ? error.stack : String(error);
  print(process.stderr, ['Coppice ran into an internal error; please report it.', ...details.split('\n')]);
  return OUR_FAULT;
}

const fail = (error: unknown) => (process.exitCode = report(recognised(error)) || process.exitCode);

watchStreams(fail);
createProgram().parseAsync().catch(fail);
