import { readingSchema } from '../../core/experiment';
import { formatCount, plural, quoted } from '../../core/words';
import type { InspectResult } from '../../jobs/inspect';
import { dataCommand, readingOf } from '../data-command';
import { type Line, tableInTurn } from '../output/terminal';

function* cellsOf(columns: InspectResult['columns']): Generator<string[]> {
  yield ['column', 'type', 'missing', 'distinct'];
  for (const { name, type, missing, distinct } of columns) {
    yield [name, type, formatCount(missing), distinct === null ? 'many' : formatCount(distinct)];
  }
}

function* describe(fileName: string, { rows, columns, suggestedTarget }: InspectResult): Generator<Line> {
  yield { text: `${fileName}: ${plural(rows, 'row')}, ${plural(columns.length, 'column')}`, style: 'bold' };
  yield '';
  yield* tableInTurn('llrr', () => cellsOf(columns));
  if (suggestedTarget !== null) yield* ['', `A likely column to predict is ${quoted(suggestedTarget)}.`];
}

export const inspect = () =>
  dataCommand({
    name: 'inspect',
    description: "Show a file's rows, columns, types and missing values.",
    settings: readingSchema,
    async run(invocation) {
      const reading = readingOf(invocation);
      const result = await invocation.job('inspect', { reading });
      return {
        result,
        notices: result.notices,
        settings: reading,
        readable: () => describe(invocation.fileName, result),
      };
    },
  });
