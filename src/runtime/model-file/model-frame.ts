import { createHash } from 'node:crypto';
import { InputError } from '../../core/errors';
import { expect } from '../../core/model-file/damage';
import { quoted } from '../../core/words';

const FORMAT_VERSION = 4;

// The signature, version, length and checksum have the same positions in every format version.
const SIGNATURE = Buffer.from('COPPICE\0', 'latin1');
const [VERSION_AT, LENGTH_AT, HEAD_BYTES] = [8, 10, 16];
const CHECKSUM_BYTES = 32;
const TAG_BYTES = 4;

export interface Section {
  tag: string;
  bytes: Uint8Array;
}

export const tagged = (sections: Section[], wanted: string): Uint8Array[] =>
  sections.filter(({ tag }) => tag === wanted).map(({ bytes }) => bytes);

export function only(sections: Section[], tag: string): Uint8Array {
  const found = tagged(sections, tag);
  expect(found.length === 1, 'a part is missing or repeated');
  return found[0];
}

const checksumOf = (bytes: Uint8Array): Buffer => createHash('sha256').update(bytes).digest();
const bufferOn = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Concatenates the parts, each prefixed with its length. */
export function joinParts(parts: Uint8Array[]): Buffer {
  return Buffer.concat(
    parts.flatMap((part) => {
      const length = Buffer.alloc(4);
      length.writeUInt32LE(part.length);
      return [length, part];
    }),
  );
}

export function splitParts(joined: Uint8Array, most: number): Buffer[] {
  const bytes = bufferOn(joined);
  const parts: Buffer[] = [];
  for (let at = 0; at < bytes.length;) {
    const start = at + 4;
    expect(start <= bytes.length && start + bytes.readUInt32LE(at) <= bytes.length, 'a part runs past its end');
    expect(parts.length < most, 'it has too many parts');
    at = start + bytes.readUInt32LE(at);
    parts.push(bytes.subarray(start, at));
  }
  return parts;
}

export const versionOf = (file: Uint8Array): number => file[VERSION_AT] + 256 * file[VERSION_AT + 1];

export function frame(sections: Section[], version = FORMAT_VERSION): Buffer {
  const body = joinParts(sections.map(({ tag, bytes }) => Buffer.concat([Buffer.from(tag, 'latin1'), bytes])));
  const file = Buffer.concat([SIGNATURE, Buffer.alloc(HEAD_BYTES - VERSION_AT), body, Buffer.alloc(CHECKSUM_BYTES)]);
  file.writeUInt16LE(version, VERSION_AT);
  file.writeUIntLE(file.length, LENGTH_AT, HEAD_BYTES - LENGTH_AT);
  file.set(checksumOf(file.subarray(0, -CHECKSUM_BYTES)), file.length - CHECKSUM_BYTES);
  return file;
}

/** Whether a file's first bytes match the signature. Fewer bytes than the signature may match too. */
export const startsAsModel = (bytes: Uint8Array): boolean =>
  SIGNATURE.subarray(0, bytes.length).equals(bytes.subarray(0, SIGNATURE.length));

export function unframe(bytes: Uint8Array, name: string): Section[] {
  const file = bufferOn(bytes);
  if (!startsAsModel(file)) {
    throw new InputError(`${quoted(name)} is not a Coppice model; choose a .coppice file that Coppice saved.`);
  }
  if (file.length < HEAD_BYTES + CHECKSUM_BYTES || file.length < file.readUIntLE(LENGTH_AT, HEAD_BYTES - LENGTH_AT)) {
    throw new InputError(`The model ${quoted(name)} is cut short; copy or save it again.`);
  }
  const checked = file.subarray(0, -CHECKSUM_BYTES);
  expect(checksumOf(checked).equals(file.subarray(checked.length)), 'it has changed since it was saved');
  const version = versionOf(file);
  if (version > FORMAT_VERSION) {
    throw new InputError(`The model ${quoted(name)} was saved by a newer Coppice (format ${version}); update Coppice.`);
  }
  expect(version > 0, 'it has no version');
  return splitParts(checked.subarray(HEAD_BYTES), 2 ** 17).map((part) => ({
    tag: part.toString('latin1', 0, TAG_BYTES),
    bytes: part.subarray(TAG_BYTES),
  }));
}
