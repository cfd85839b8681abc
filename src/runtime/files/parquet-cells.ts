import { isUtf8 } from 'node:buffer';
import type { ParquetParsers, SchemaElement } from 'hyparquet';
import { booleanCell, clockCell, type TypedCell } from '../../core/read/typed/typed-cells';

/** How the values of one Parquet column become cells. */
export interface CellDecoder {
  /** The column's schema as it is given to the parser, which may differ from the file's. */
  element: SchemaElement;
  areDates: boolean;
  cellOf: (value: never) => TypedCell;
}

const text = new TextDecoder();
const rounded = (ticks: bigint, perMs: bigint): number =>
  Number(ticks / perMs) + Math.round(Number(ticks % perMs) / Number(perMs));

/** Dates stay numbers, in milliseconds, and JSON stays text. */
export const VALUE_PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (micros) => rounded(micros, 1000n),
  timestampFromNanoseconds: (nanos) => rounded(nanos, 1_000_000n),
  dateFromDays: (days) => days * 86_400_000,
  jsonFromBytes: (bytes) => text.decode(bytes),
};

/** An integer too large for a double stays text, so that an identifier keeps its last digits. */
function wholeCell(value: bigint): TypedCell {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

const floatCell = (value: number): TypedCell => (value === Infinity ? 'inf' : value === -Infinity ? '-inf' : value);

/** The short decimal that a 32-bit float stands for: 5.1, and not 5.099999904632568. */
function singleCell(value: number): TypedCell {
  if (!Number.isFinite(value) || value === 0) return floatCell(value);
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  for (let decimals = Math.max(0, 5 - exponent); decimals <= 8 - exponent; decimals++) {
    const short = Math.round(value * 10 ** decimals) / 10 ** decimals;
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Decodes a long decimal from its digits, since the parser would round it twice. */
function decimalCell(stored: Uint8Array | bigint, scale: number): TypedCell {
  const digits =
    typeof stored === 'bigint'
      ? stored
      : BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`));
  return scale === 0 ? wholeCell(digits) : Number(`${digits}e-${scale}`);
}

const bytesCell = (bytes: Buffer): string => (isUtf8(bytes) ? bytes.toString() : `0x${bytes.toString('hex')}`);

const TICKS_PER_MS = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** Null for a column whose values do not fit in a cell: lists, maps, structs, geometry and the like. */
export function decoderOf(element: SchemaElement): CellDecoder | null {
  const { type, converted_type: converted = '', logical_type: logical } = element;
  const kind = `${converted} ${logical?.type ?? ''}`;
  if (!type || element.repetition_type === 'REPEATED' || /BSON|INTERVAL|GEO/.test(kind)) return null;
  const by = (cellOf: CellDecoder['cellOf'], areDates = false) => ({ element, areDates, cellOf });
  if (type === 'INT96' || /DATE|TIMESTAMP/.test(kind)) return by((ms: number) => ms, true);
  if (kind.includes('TIME')) {
    const unit = logical?.type === 'TIME' ? logical.unit : converted === 'TIME_MILLIS' ? 'MILLIS' : 'MICROS';
    return by((ticks: number | bigint) => clockCell(Math.round(Number(ticks) / TICKS_PER_MS[unit])));
  }
  if (converted === 'DECIMAL') {
    if ((element.precision ?? 0) <= 15) return by(floatCell);
    const raw = { ...element, converted_type: undefined, logical_type: undefined };
    return { ...by((stored: Uint8Array | bigint) => decimalCell(stored, element.scale ?? 0)), element: raw };
  }
  if (type === 'BOOLEAN') return by(booleanCell);
  if (type === 'INT64') return by(wholeCell);
  if (type === 'FLOAT') return by(singleCell);
  if (type === 'FIXED_LEN_BYTE_ARRAY' && !logical) return null;
  // Old programs write strings without marking them as UTF-8.
  if (type === 'BYTE_ARRAY' && kind === ' ') return by((bytes: Uint8Array) => bytesCell(Buffer.from(bytes)));
  if (converted === 'ENUM') return by((bytes: Uint8Array) => text.decode(bytes));
  return by(floatCell);
}
