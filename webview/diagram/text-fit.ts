/** Widths in em, a little generous for common interface fonts: there may be no DOM to measure with. */
function characterWidth(character: string): number {
  if (/[ilj.,:;'|!I ]/.test(character)) return 0.3;
  if (/[frt()\-/]/.test(character)) return 0.38;
  if (/[mwMW%@…]/.test(character)) return 0.88;
  if (/[A-Z≤≥<>=≈±+]/.test(character)) return 0.68;
  return character > '\u2e7f' ? 1.05 : 0.57;
}

export const textWidth = (text: string, fontSize: number): number =>
  [...text].reduce((width, character) => width + characterWidth(character), 0) * fontSize;

/** Cuts the middle out of a text that is too wide: long names tend to differ at their ends. */
export function fitText(text: string, fontSize: number, width: number): string {
  if (textWidth(text, fontSize) <= width) return text;
  const characters = [...text];
  const cut = (kept: number) => {
    const tail = Math.floor(kept / 3);
    return `${characters.slice(0, kept - tail).join('')}…${characters.slice(characters.length - tail).join('')}`;
  };
  let kept = 0;
  while (textWidth(cut(kept + 1), fontSize) <= width) kept++;
  return cut(kept);
}
