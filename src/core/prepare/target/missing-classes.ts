import { isMissingSpelling } from '../../cells/missing';

const WORLD_REGIONS = /^(OC|EUR|EMEA|APAC|APJ|ASIA|LATAM|MEA|MENA|ANZ|ROW)$/;

const isPlace = (code: string) =>
  WORLD_REGIONS.test(code) ||
  (/^[A-Z]{2}$/.test(code) && new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of(code) !== undefined);

/** NO and SI alone are answers, though Norway and Slovenia have those codes. */
function arePlaces(levels: string[]): boolean {
  const codes = levels.map((level) => level.toUpperCase());
  return codes.filter(isPlace).length > codes.length / 2 && !codes.every((code) => code === 'NO' || code === 'SI');
}

/**
 * The levels of a target that mean "not known". NA is a real class among places (Namibia, North America) or beside only
 * one other class, and Na, Nan and Null are names. `classes` are the levels that this is judged from.
 */
export function unknownClasses(levels: string[], classes = levels): string[] {
  const isSpelledSo = (level: string) => isMissingSpelling(level) && !/^N[a-z]+$/.test(level);
  const others = classes.filter((level) => !isSpelledSo(level));
  if (others.length < 2) return [];
  return levels.filter((level) => isSpelledSo(level) && !(level.toUpperCase() === 'NA' && arePlaces(others)));
}
