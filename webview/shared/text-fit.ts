/** Widths in em, a little generous for common interface fonts: there may be no DOM to measure with. */
function characterWidth(character: string): number {
  if (/[ilj.,:;'|!I ]/.test(character)) return 0.3;
  if (/[frt()\-/]/.test(character)) return 0.38;
  if (/[mwMW%@…жмфшщыюЖМФШЩЫЮ]/.test(character)) return 0.88;
  if (/[\p{Lu}≤≥<>=≈±+]/u.test(character)) return 0.68;
  if (/\p{Script=Cyrillic}/u.test(character)) return 0.61;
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

/** Breaks a text that is too wide into two lines, between words where both then fit. */
export function wrapText(text: string, fontSize: number, width: number): string[] {
  const fits = (part: string) => textWidth(part, fontSize) <= width;
  if (fits(text)) return [text];
  const characters = [...text];
  const splitAt = (at: number) => [characters.slice(0, at), characters.slice(at)].map((part) => part.join('').trim());
  let most = 1;
  while (fits(characters.slice(0, most + 1).join(''))) most++;
  const wordEnd = characters.slice(0, most).findLastIndex((character) => /[\s_.\-/]/.test(character)) + 1;
  const atWord = wordEnd > most / 2 || splitAt(wordEnd).every(fits);
  const [first, second] = splitAt(atWord ? wordEnd : most);
  return [first, fitText(second, fontSize, width)];
}
