import { normalizeName } from '../../../src/core/cells/spelling-key';

/** The first `most` names that contain the filter, after any chosen ones that are not among them. */
export function namesToOffer(names: string[], chosen: string[], filter: string, most: number): string[] {
  const wanted = normalizeName(filter);
  const matches = (wanted ? names.filter((name) => normalizeName(name).includes(wanted)) : names).slice(0, most);
  return [...new Set(chosen.filter((name) => !matches.includes(name))), ...matches];
}
