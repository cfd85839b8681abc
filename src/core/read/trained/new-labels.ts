import { mergeKeyFor } from '../../cells/label-key';
import { typedSpellings } from '../../cells/typed-labels';
import type { TrainedColumn } from '../../table/trained-column';

/** Gives each label as the training file spelled it. A spreadsheet or database may have made 01002 into 1002, or yes into TRUE. */
export function labelSpeller({ type, labels = [] }: TrainedColumn): (label: string) => string {
  if (type !== 'category') return (label) => label;
  const exact = new Set(labels);
  let respell: ((label: string) => string) | undefined;
  return (label) => (exact.has(label) ? label : (respell ??= respeller(labels))(label));
}

function respeller(labels: readonly string[]): (label: string) => string {
  const keyOf = mergeKeyFor(labels);
  const spellings = new Map(labels.map((label) => [keyOf(label), label]));
  const typed = new Map(
    typedSpellings({ levels: labels }).flatMap((texts, at) => texts.map((text) => [text, labels[at]])),
  );
  return (label) => spellings.get(keyOf(label)) ?? typed.get(label.toLowerCase().replace(',', '.')) ?? label;
}
