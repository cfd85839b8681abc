import { tableSchema } from '../../core/experiment';
import { formatCount } from '../../core/numbers';
import { plural, quoted } from '../../core/words';
import type { InspectResult } from '../../jobs/data/inspect';
import { dataCommand, readingOf } from '../data-command';
import { type Line, table } from '../output/terminal';

function describe(fileName: string, { rows, columns, suggestedTarget }: InspectResult): Line[] {
  const cells = columns.map(({ name, type, missing, distinct }) => [
    name,
    type,
    formatCount(missing),
    distinct === null ? 'many' : formatCount(distinct),
  ]);
  return [
    { text: `${fileName}: ${plural(rows, 'row')}, ${plural(columns.length, 'column')}`, style: 'bold' },
    '',
    ...table('llrr', ['column', 'type', 'missing', 'distinct'], cells),
    ...(suggestedTarget === null ? [] : ['', `A likely column to predict is ${quoted(suggestedTarget)}.`]),
  ];
}

export const inspect = () =>
  dataCommand({
    name: 'inspect',
    description: "Show a file's rows, columns, types and missing values.",
    settings: tableSchema,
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
