import { passingRoom, shared, sharedCopy } from '../shared-arrays';

/**
 * The letters beyond ASCII of a file in a legacy encoding. As UTF-8 its labels could take three times their room in the
 * file, so a letter is held as its rank among these instead. Like UTF-8, that leaves ASCII alone and sorts by code point.
 */
export interface Alphabet {
  /** 1 + the rank of each code point, or 0. */
  ranks: Uint16Array;
  /** The UTF-8 of each letter, with its first byte lowest. */
  letters: Uint32Array;
  /** So many of the lowest ranks take two bytes, of which the first is below `firstNarrow`. The others take one. */
  wideCount: number;
  firstNarrow: number;
}

const FIRST_LEAD = 0x80;
const LEADS = 256 - FIRST_LEAD;
/** A second byte is never NUL or a space, which are looked for among the bytes. */
const FIRST_TRAIL = 0x21;
const TRAILS = 256 - FIRST_TRAIL;
const CODE_POINTS = 0x110000;

export class LetterCollector {
  private readonly points: number[] = [];
  private ranks: Uint16Array | undefined;

  add(text: string): void {
    const ranks = (this.ranks ??= shared(Uint16Array, CODE_POINTS));
    for (let at = 0; at < text.length; at++) {
      const point = text.codePointAt(at) ?? 0;
      if (point > 0xffff) at++;
      if (point < FIRST_LEAD || ranks[point] > 0) continue;
      ranks[point] = 1;
      this.points.push(point);
    }
  }

  /** Undefined where there are no letters, or more than two bytes can tell apart. */
  alphabet(): Alphabet | undefined {
    const { points, ranks } = this;
    if (!ranks || points.length === 0 || points.length > LEADS * TRAILS) return undefined;
    const encoder = new TextEncoder();
    const letters = points
      .sort((a, b) => a - b)
      .map((point, rank) => {
        ranks[point] = rank + 1;
        return encoder.encode(String.fromCodePoint(point)).reduceRight((later, byte) => 256 * later + byte, 0);
      });
    const wideLeads = Math.ceil(Math.max(0, points.length - LEADS) / (TRAILS - 1));
    const wideCount = Math.max(0, points.length - (LEADS - wideLeads));
    return { ranks, letters: sharedCopy(Uint32Array, letters), wideCount, firstNarrow: FIRST_LEAD + wideLeads };
  }
}

const roomFor = passingRoom();

/** Null if the text has a letter that the alphabet lacks. */
export function toRanks(text: string, { ranks, wideCount, firstNarrow }: Alphabet): Uint8Array | null {
  const bytes = roomFor(2 * text.length);
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) ?? 0;
    if (point > 0xffff) at++;
    const rank = ranks[point] - 1;
    if (point < FIRST_LEAD) bytes[end++] = point;
    else if (rank < 0) return null;
    else if (rank >= wideCount) bytes[end++] = firstNarrow + rank - wideCount;
    else {
      bytes[end++] = FIRST_LEAD + Math.floor(rank / TRAILS);
      bytes[end++] = FIRST_TRAIL + (rank % TRAILS);
    }
  }
  return bytes.slice(0, end);
}

/** The same text as UTF-8, which lasts until this thread next converts a text. */
export function fromRanks(held: Uint8Array, { letters, wideCount, firstNarrow }: Alphabet): Uint8Array {
  const bytes = roomFor(4 * held.length);
  let end = 0;
  for (let at = 0; at < held.length; at++) {
    const lead = held[at];
    let rest = lead;
    if (lead >= firstNarrow) rest = letters[wideCount + lead - firstNarrow];
    else if (lead >= FIRST_LEAD) rest = letters[(lead - FIRST_LEAD) * TRAILS + held[++at] - FIRST_TRAIL];
    do bytes[end++] = rest;
    while ((rest >>>= 8) !== 0);
  }
  return bytes.subarray(0, end);
}
