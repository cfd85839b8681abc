const ID_WORD = /(^| )(id|uuid|guid|identifier|key)$|^(id|uuid) /;
const THING = '(subject|patient|participant|respondent|customer|user|student|row)';
const THING_NAME = new RegExp(`^${THING} ?(id|number|num|nbr|nr|no|names?)?$|^(index|unnamed 0)$`);
const NUMBER_WORD = /(^| )(number|num|nbr|nr|no|código|codigo|номер)$/;

/** How much a name suggests an identifier. It only ever supports what the values show: "cell number" may be a count. */
export function nameHint(name: string): 'strong' | 'weak' | null {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[\s_.:#-]+/g, ' ')
    .trim();
  if (ID_WORD.test(words) || THING_NAME.test(words)) return 'strong';
  return NUMBER_WORD.test(words) ? 'weak' : null;
}
