/** The file breaks a rule of the model format. The message completes "The file is damaged: …". */
export class Damaged extends Error {
  override name = 'Damaged';
}

export function expect(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new Damaged(otherwise);
}
