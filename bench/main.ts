import { availableParallelism } from 'node:os';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../src/core/errors';
import { plural } from '../src/core/words';
import { cases, type Case } from './cases';
import { describeMachine } from './report';
import type { Suite, SuiteOptions } from './suite';
import { boosted } from './suites/boosted';
import { boostedSkill } from './suites/boosted-skill';
import { derived } from './suites/derived';
import { editor } from './suites/editor';
import { explain } from './suites/explain';
import { features } from './suites/features';
import { forest } from './suites/forest';
import { interfaces } from './suites/interfaces';
import { library } from './suites/library';
import { wholeProcess } from './suites/process';
import { reading } from './suites/reading';
import { scaling } from './suites/scaling';
import { skill } from './suites/skill';
import { tree } from './suites/tree';
import { tuning } from './suites/tuning';

const suites: Record<string, Suite> = {
  forest,
  tree,
  process: wholeProcess,
  reading,
  scaling,
  skill,
  derived,
  boosted,
  'boosted-skill': boostedSkill,
  tuning,
  explain,
  features,
  interfaces,
  library,
  editor,
};

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

const caseNames = cases.map(({ name }) => name).join(', ');

function casesNamed(text: string): Case[] {
  if (text === 'all') return cases;
  return text.split(',').map((name) => {
    const found = cases.find((candidate) => candidate.name === name);
    if (!found) throw new InvalidArgumentError(`Choose all, or from ${caseNames}.`);
    return found;
  });
}

const program = new Command('npm run bench --')
  .description('Times Coppice beside its peers. The report is Markdown; progress goes to standard error.')
  .addArgument(new Argument('[suites...]', 'what to time').choices(Object.keys(suites)).default(Object.keys(suites)))
  .addOption(
    new Option('--cases <a,b>', `all, or some of ${caseNames}`).argParser(casesNamed).default(
      cases.filter(({ extra }) => !extra),
      'the first four',
    ),
  )
  .option('--files <text>', "only the skill, derived, interfaces and editor tasks whose file's name has this text", '')
  .option('--runs <n>', 'how many runs each median is of', count, 3)
  .option('--threads <n>', 'threads for every library', count, availableParallelism())
  .option('--trees <n>', 'trees in a forest', count, 100)
  .parse();

const options = program.opts<SuiteOptions>();
try {
  console.log(`${describeMachine()}. ${plural(options.threads, 'thread')}, median of ${plural(options.runs, 'run')}.`);
  for (const name of program.processedArgs[0]) console.log(`\n${await suites[name](options)}`);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  program.error(error.message, { exitCode: 2 });
}
