import { isMissingSpelling } from '../../cells/missing';

const WORLD_REGIONS = /^(OC|EUR|EMEA|APAC|APJ|ASIA|LATAM|MEA|MENA|ANZ|ROW)$/;

const isPlace = (code: string) =>
  WORLD_REGIONS.test(code) ||
  (/^[A-Z]{2}$/.test(code) && new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of(code) !== undefined);

/** NO and SI alone are answers, though Norway and Slovenia have those codes. */
function arePlaces(labels: string[]): boolean {
  const codes = labels.map((label) => label.toUpperCase());
  return codes.filter(isPlace).length > codes.length / 2 && !codes.every((code) => code === 'NO' || code === 'SI');
}

/**
 * Those of a target's labels that mean "not known". Among places NA is Namibia or North
 * America, and beside a single class it is the other one. Na, Nan and Null are names. `classes` are the labels
 * that have a say.
 */
export function unknownLabels(labels: string[], classes = labels): string[] {
  const isSpelledSo = (label: string) => isMissingSpelling(label) && !/^N[a-z]+$/.test(label);
  const others = classes.filter((label) => !isSpelledSo(label));
  if (others.length < 2) return [];
  return labels.filter((label) => isSpelledSo(label) && !(label.toUpperCase() === 'NA' && arePlaces(others)));
}
