import protobuf from 'protobufjs/minimal.js';

// The few messages of onnx.proto that a model needs. The numbers are its field numbers.

export type Message = (writer: protobuf.Writer) => void;

export const DOUBLE = 11;
export const INT64 = 7;
export const STRING = 8;
const UINT8 = 2;

export const ML_DOMAIN = 'ai.onnx.ml';
const IR_VERSION = 10;
const OPSETS = [
  { domain: '', version: 18 },
  { domain: ML_DOMAIN, version: 5 },
];

const VARINT = 0;
const DELIMITED = 2;

const all =
  (...parts: (Message | Message[])[]): Message =>
  (writer) =>
    parts.flat().forEach((part) => part(writer));

const integer =
  (field: number, value: number): Message =>
  (writer) =>
    writer.uint32((field << 3) | VARINT).int64(value);

const text =
  (field: number, value: string): Message =>
  (writer) =>
    writer.uint32((field << 3) | DELIMITED).string(value);

const nested =
  (field: number, ...parts: (Message | Message[])[]): Message =>
  (writer) => {
    all(...parts)(writer.uint32((field << 3) | DELIMITED).fork());
    writer.ldelim();
  };

/** A packed repeated field. The values must not be negative. */
const packed = (field: number, values: ArrayLike<number>): Message =>
  nested(field, (writer) => {
    for (let at = 0; at < values.length; at++) writer.uint32(values[at]);
  });

const rawTensor = (type: number, values: Float64Array | Uint8Array): Message =>
  all(integer(1, values.length), integer(2, type), (writer) =>
    writer.uint32((9 << 3) | DELIMITED).bytes(new Uint8Array(values.buffer, values.byteOffset, values.byteLength)),
  );

/** Tensors of one dimension. */
export const tensor = {
  doubles: (values: Float64Array | number[]) =>
    rawTensor(DOUBLE, Array.isArray(values) ? Float64Array.from(values) : values),
  bytes: (values: Uint8Array) => rawTensor(UINT8, values),
  integers: (values: number[]) => all(integer(1, values.length), integer(2, INT64), packed(7, values)),
  strings: (values: string[]) =>
    all(
      integer(1, values.length),
      integer(2, STRING),
      values.map((value) => text(6, value)),
    ),
};

const attributeOf = (name: string, type: number, value: Message | Message[]) =>
  nested(5, text(1, name), value, integer(20, type));

export const attribute = {
  integer: (name: string, value: number) => attributeOf(name, 2, integer(3, value)),
  tensor: (name: string, value: Message) => attributeOf(name, 4, nested(5, value)),
  integers: (name: string, values: ArrayLike<number>) => attributeOf(name, 7, packed(8, values)),
  strings: (name: string, values: string[]) =>
    attributeOf(
      name,
      8,
      values.map((value) => text(9, value)),
    ),
};

export interface Operation {
  operator: string;
  domain?: string;
  inputs: string[];
  output: string;
  attributes: Message[];
}

/** A graph input or output, with one value per row, or `width` values if that is set. */
export interface Port {
  name: string;
  type: number;
  width?: number;
  description: string;
}

export interface Graph {
  description: string;
  inputs: Port[];
  outputs: Port[];
  constants: { name: string; value: Message }[];
  operations: Operation[];
  metadata: [string, string][];
}

function port(field: number, { name, type, width, description }: Port): Message {
  const shape = nested(2, nested(1, text(2, 'rows')), width === undefined ? [] : nested(1, integer(1, width)));
  return nested(field, text(1, name), nested(2, nested(1, integer(1, type), shape)), text(3, description));
}

const operation = ({ operator, domain = '', inputs, output, attributes }: Operation): Message =>
  nested(
    1,
    inputs.map((input) => text(1, input)),
    text(2, output),
    text(4, operator),
    attributes,
    text(7, domain),
  );

export function encodeGraph({ description, inputs, outputs, constants, operations, metadata }: Graph): Uint8Array {
  const writer = protobuf.Writer.create();
  all(
    integer(1, IR_VERSION),
    text(2, 'Coppice'),
    text(6, description),
    nested(
      7,
      operations.map(operation),
      text(2, 'model'),
      constants.map(({ name, value }) => nested(5, value, text(8, name))),
      inputs.map((input) => port(11, input)),
      outputs.map((output) => port(12, output)),
    ),
    OPSETS.map(({ domain, version }) => nested(8, text(1, domain), integer(2, version))),
    metadata.map(([key, value]) => nested(14, text(1, key), text(2, value))),
  )(writer);
  return writer.finish();
}
