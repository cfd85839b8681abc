import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough, pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import * as vscode from 'vscode';
import { Cancelled, misfitInWords, WrongEncoding } from '../../core/errors';
import { formatOf } from '../../core/read/file-format';
import { quoted } from '../../core/words';
import { decodeInEditor, encodingLabel, fileName, openDocument, readBytes } from './editor-source';
import { type EncodingChoice, likelyEncodings } from './likely-encodings';
import { plainText } from '../plain-text';
import type { EncodingOffer } from '../protocol';
import { inEditorWords } from '../../core/wording';

const SAMPLE_LINES = 50;
const LINES_SEARCHED = 5000;

/** The bytes of the first few lines, from line `first` on, that are not plain ASCII. */
async function sampleFrom(uri: vscode.Uri, first: number): Promise<Buffer[]> {
  const bytes = uri.scheme === 'file' ? createReadStream(uri.fsPath) : Readable.from([await readBytes(uri)]);
  const unpack = formatOf(uri.path) === 'gzip' ? createGunzip() : new PassThrough();
  // A failure reaches the loop below, through the last stream.
  const input = pipeline(bytes, unpack, () => {}).setEncoding('latin1');
  const sample: Buffer[] = [];
  let line = 0;
  for await (const text of createInterface({ input, crlfDelay: Infinity })) {
    if (++line >= first && /[^\t -~]/.test(text)) sample.push(Buffer.from(text, 'latin1'));
    if (sample.length === SAMPLE_LINES || line > first + LINES_SEARCHED) break;
  }
  input.destroy();
  return sample;
}

/** A file that was read in the wrong encoding, and the encodings that would fit. */
export class EncodingMend {
  private constructor(
    private readonly uri: vscode.Uri,
    readonly error: WrongEncoding,
    private readonly choices: EncodingChoice[],
  ) {}

  /** Undefined if no encoding would help: the error is of another kind, the file is binary, or it has unsaved edits. */
  static async of(error: unknown, uri: vscode.Uri | undefined): Promise<EncodingMend | undefined> {
    if (!(error instanceof WrongEncoding) || !uri || (!error.inTestFile && openDocument(uri)?.isDirty)) return;
    const choices = likelyEncodings(await sampleFrom(uri, error.line).catch(() => []));
    return choices.length > 0 ? new EncodingMend(uri, error, choices) : undefined;
  }

  get offer(): EncodingOffer {
    const [{ name, preview }] = this.choices;
    return {
      message: `${inEditorWords(misfitInWords(this.error.misfit))}. As ${name}, it reads ${quoted(preview)}.`,
      likeliest: `Read as ${name}`,
      other: 'Other Encoding…',
    };
  }

  /** Returns the label of the likeliest encoding or, with `pick`, of the user's choice. May reject with Cancelled. */
  async choose(pick: boolean): Promise<string | undefined> {
    const { id } = pick ? await this.pick() : this.choices[0];
    // Reopen the editor in this encoding too, or saving an edit would write the garbled text.
    if (openDocument(this.uri)?.isDirty === false) await decodeInEditor(this.uri, id);
    return encodingLabel(id);
  }

  private async pick(): Promise<EncodingChoice> {
    const items = this.choices.map((choice) => ({ label: choice.name, detail: plainText(choice.preview), choice }));
    const picked = await vscode.window.showQuickPick(items, {
      title: plainText(`Encoding of ${fileName(this.uri)}`),
      placeHolder: `Which one shows line ${this.error.line} as it should be?`,
      matchOnDetail: true,
    });
    if (!picked) throw new Cancelled();
    return picked.choice;
  }
}

/** Offers other encodings in a notification, and gives the one chosen. Any other error is thrown again. */
export async function askForEncoding(error: unknown, uri: vscode.Uri): Promise<string | undefined> {
  const mend = await EncodingMend.of(error, uri);
  if (!mend) throw error;
  const { message, likeliest, other } = mend.offer;
  const answer = await vscode.window.showErrorMessage(plainText(message), likeliest, other);
  if (!answer) throw new Cancelled();
  return mend.choose(answer === other);
}
