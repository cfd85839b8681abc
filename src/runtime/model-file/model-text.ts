import { promisify } from 'node:util';
import { brotliCompress, brotliDecompressSync, constants } from 'node:zlib';
import { Damaged } from '../../core/model-file/damage';
import { parseTables } from '../../core/model-file/json-tables';
import { only, type Section, tagged } from './model-frame';
import { inflate } from './model-trees';

// The description and the summary are compressed together, because they contain the same names.

const MOST_BYTES = 2 ** 28;
/** Brotli's thorough search saves a seventh, but manages only about a megabyte a second. */
const THOROUGH = { quality: 10, mostLength: 2 ** 18 };
const QUICK_QUALITY = 5;

export async function textSection(description: string, summary: string): Promise<Section> {
  const text = `${description}\n${summary}`;
  const quality = text.length <= THOROUGH.mostLength ? THOROUGH.quality : QUICK_QUALITY;
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_SIZE_HINT]: text.length };
  return { tag: 'TEXT', bytes: await promisify(brotliCompress)(text, { params }) };
}

/** Returns undefined for unreadable JSON, which the description's or the summary's schema then rejects. */
function parsed(read: () => string): unknown {
  try {
    return parseTables(read());
  } catch {
    return undefined;
  }
}

function linesIn(bytes: Uint8Array): string[] {
  try {
    return brotliDecompressSync(bytes, { maxOutputLength: MOST_BYTES }).toString().split('\n', 2);
  } catch {
    throw new Damaged('a part cannot be decompressed');
  }
}

export function textIn(sections: Section[]): { description: unknown; summary: unknown } {
  // Format 1 stores the description and the summary in separate sections.
  const [description, summary] =
    tagged(sections, 'TEXT').length > 0
      ? linesIn(only(sections, 'TEXT')).map((line) => parsed(() => line))
      : ['DESC', 'SUMM'].map((tag) => parsed(() => inflate(only(sections, tag), MOST_BYTES).toString()));
  return { description, summary };
}
