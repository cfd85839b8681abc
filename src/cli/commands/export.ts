import { join, parse } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '../../core/errors';
import { FORMAT_NAMES, FORMATS, importable } from '../../core/export/formats';
import { SQL_DIALECTS } from '../../core/export/sql/sql-dialects';
import { sqlOffer } from '../../core/export/sql/sql-forest';
import { formatCount } from '../../core/numbers';
import { listOf } from '../../core/words';
import { type ExportRequest, exportSaved } from '../../jobs/export/export';
import { openModel } from '../../jobs/saved/model-file';
import { checkOutput } from '../../runtime/files/check-output';
import { writeWhole } from '../../runtime/files/write-whole';
import { ignoredForce } from '../ignored-settings';
import { noticeLines } from '../output/notices';
import { writeTo } from '../output/streams';
import { alignColumns, print } from '../output/terminal';

type Given = Partial<ExportRequest> & { out?: string; force?: boolean };

function importHint(out: string): string[] {
  const { name, base } = parse(out);
  const wanted = `${importable(name)}.py`;
  return base === wanted ? [] : [`Python cannot import a file of that name; rename it, for instance to ${wanted}.`];
}

async function execute(path: string, { format, table, dialect, trees, out, force }: Given): Promise<void> {
  if (format === undefined) throw new InputError(`No format was given; add --format ${listOf(FORMAT_NAMES, 'or')}.`);
  if (format !== 'sql' && (table ?? dialect ?? trees) !== undefined) {
    throw new InputError('The flags --table, --dialect and --trees are for SQL; leave them out, or use --format sql.');
  }
  if (out !== undefined) checkOutput(out, force ?? false, [path]);
  else if (format === 'onnx') throw new InputError('ONNX is binary; name a file for it, such as --out model.onnx.');

  const saved = await openModel(path);
  const offer = format === 'sql' && sqlOffer(saved.model, saved.summary?.sqlForest);
  if (offer && (trees ?? Infinity) > offer.trees) {
    throw new InputError(`${offer.message} To export that much, use --trees ${formatCount(offer.trees)}.`);
  }
  const content = await exportSaved(saved, { format, table, dialect, trees }, join(__dirname, 'worker.cjs'));
  print(process.stderr, noticeLines(ignoredForce({ out, force }), {}));
  if (out === undefined) writeTo(process.stdout, content);
  else {
    await writeWhole(out, content);
    print(process.stdout, [`Wrote ${out}.`, ...(format === 'python' ? importHint(out) : [])]);
  }
}

const formatLines = () =>
  alignColumns(
    'll',
    FORMAT_NAMES.map((name) => [`  ${name}`, FORMATS[name].summary]),
  );

export const exportCommand = () =>
  new Command('export')
    .description('Write a saved model as rules, SQL, Python, ONNX, a script that repeats it, or a report.')
    .argument('<model>', 'A .coppice file, as train --out writes.')
    .addOption(new Option('--format <name>', 'What to write.').choices(FORMAT_NAMES))
    .option('--out <file>', 'The file to write (default: standard output).')
    .option('--force', 'Replace that file if it exists.')
    .option('--table <name>', 'The table that the SQL reads (default: data).')
    .addOption(new Option('--dialect <name>', 'The SQL to write (default: standard).').choices(SQL_DIALECTS))
    .option('--trees <count>', 'How many trees, or boosted rounds, the SQL holds (default: all).', Number)
    .helpOption('-h, --help', 'Show this help.')
    .addHelpText('after', () => ['\nFormats:', ...formatLines()].join('\n'))
    .action(execute);
