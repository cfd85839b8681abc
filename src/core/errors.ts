import { quoted } from './words';
import { either, lineNumber, say, type Wording } from './wording';

/** The user's input cannot be used. The message is one sentence that names the cause and the way out. */
export class InputError extends Error {
  override name = 'InputError';
  readonly parts: Wording['parts'];

  constructor(wording: string | Wording) {
    super(typeof wording === 'string' ? wording : wording.message);
    this.parts = typeof wording === 'string' ? undefined : wording.parts;
  }
}

/** Tells the user how to set the encoding of the data file or of the test file. */
export const encodingWayOut = (inTestFile = false): Wording =>
  either({
    terminal: inTestFile ? 'with --test-encoding' : 'with --encoding',
    editor: 'with Reopen with Encoding or the files.encoding setting',
  });

export interface Misfit {
  line: number;
  /** The encoding that was tried, or null where the line is binary data. */
  encoding: string | null;
  /** The test file's name, if the line is in the test file. */
  testFile?: string;
}

export function misfitInWords({ line, encoding, testFile }: Misfit): Wording {
  const where = testFile === undefined ? '' : `In the test file ${quoted(testFile)}: `;
  const what = encoding === null ? 'holds binary data, not text' : `is not ${encoding.toUpperCase()} text`;
  return say`${where}Line ${lineNumber(line)} ${what}`;
}

/** The file's bytes are invalid in the encoding that was tried, so the user can retry with another. */
export class WrongEncoding extends InputError {
  readonly line: number;
  readonly inTestFile: boolean;

  constructor(readonly misfit: Misfit) {
    const inTestFile = misfit.testFile !== undefined;
    const advice =
      misfit.encoding === null
        ? 'save the table as CSV or, if it is UTF-16, name that encoding'
        : "name the file's encoding (such as windows-1252)";
    super(say`${misfitInWords(misfit)}; ${advice} ${encodingWayOut(inTestFile)}.`);
    this.line = misfit.line;
    this.inTestFile = inTestFile;
  }
}

/** The work was cancelled or superseded. */
export class Cancelled extends Error {
  override name = 'Cancelled';

  constructor() {
    super('Cancelled.');
  }
}

/** The errors that V8 and Node give when memory runs out, or a string or collection reaches its size limit. */
const NO_MEMORY =
  /allocation failed|failed to allocate|out.of.memory|Invalid string length|string longer than|maximum size exceeded|ENOMEM/i;

/** Running out of memory is not a bug, so it becomes a message for the user. Any other error stays as it is. */
export const recognised = <Thrown>(error: Thrown): Thrown | InputError =>
  error instanceof Error &&
  !(error instanceof InputError) &&
  NO_MEMORY.test(`${error.message} ${'code' in error ? String(error.code) : ''}`)
    ? new InputError('Coppice ran out of memory; use fewer rows, columns or trees.')
    : error;
