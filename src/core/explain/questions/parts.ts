import { formatFigure, formatPercent } from '../../numbers';
import { DATE_PARTS, type Derived, type MeanPart, type Part } from '../../table/part';
import { classInWords, listOf } from '../../words';

/* Words for the derived features whose numbers mean nothing to a reader. */

const EXAMPLES = 3;

/** A feature as the subject of a clause. A part of a date is "the weekday (from Time)", which suits any column name. */
export const featureInWords = ({ name, part }: Derived & { name: string }): string =>
  part && DATE_PARTS.some((kind) => kind === part.kind)
    ? `the ${part.kind.replaceAll('-', ' ')} (from ${part.column})`
    : name;

export const wordClause = ({ column, word }: Part & { kind: 'word' }, isThere: boolean): string =>
  `${column} ${isThere ? 'contains' : 'does not contain'} '${word}'`;

export const formatLevelMean = ({ classIndex }: MeanPart, mean: number): string =>
  classIndex === null ? formatFigure({}, mean) : formatPercent(mean);

/** What is averaged over a level's rows: "price", or "the share of spam". */
export const meanSubject = ({ of, classIndex }: MeanPart): string =>
  classIndex === null ? of : `the share of ${classInWords('class', of)}`;

/** A few of the levels whose means satisfy `passes`: those with the highest means, or the lowest. */
export function exampleLevels(
  { levels, means }: MeanPart,
  passes: (mean: number) => boolean,
  isHigh: boolean,
): string[] {
  return [...levels.keys()]
    .filter((level) => passes(means[level]))
    .sort((a, b) => (isHigh ? means[b] - means[a] : means[a] - means[b]))
    .slice(0, EXAMPLES)
    .map((level) => levels[level]);
}

/** "postcode is one where price is high, such as N1, N2 or W8". */
export function meanClause(part: Part & MeanPart, height: string, examples: string[]): string {
  const such = examples.length > 0 ? `, such as ${listOf(examples, 'or')}` : '';
  return `${part.column} is one where ${meanSubject(part)} is ${height}${such}`;
}
