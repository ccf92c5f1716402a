import { isUtf8 } from "node:buffer";

/** A value for reading. Numbers that JSON would round are text. */
export type FieldValue = string | number | boolean | null | FieldValue[] | { [name: string]: FieldValue };

export interface Field {
  name: string;
  value: FieldValue;
  /** Name, type and value, as on the wire. */
  bytes: Buffer;
}

const DEEPEST_SHOWN = 16;
const LAST_DATE_S = 253_402_300_799n;

export class ByteReader {
  readonly bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  get isDone(): boolean {
    return this.at === this.bytes.length;
  }

  take(length: number): Buffer {
    if (this.at + length > this.bytes.length) throw new RangeError("a value is cut short");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  short(): Buffer {
    return this.take(this.take(1).readUInt8());
  }

  long(): Buffer {
    return this.take(this.take(4).readUInt32BE());
  }
}

/** .NET clients write their text as byte arrays. */
export function bytesText(bytes: Buffer): string {
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : `base64:${bytes.toString("base64")}`;
}

export function timeText(bytes: Buffer): string {
  const seconds = bytes.readBigUInt64BE();
  return seconds > LAST_DATE_S ? String(seconds) : new Date(Number(seconds) * 1_000).toISOString();
}

export function fieldText(value: FieldValue): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** For words that people read. A stray byte costs one character, and does not turn the whole into base64. */
export function readableText({ value, bytes }: Field): string {
  const typeAt = (bytes[0] ?? 0) + 1;
  if (bytes.toString("latin1", typeAt, typeAt + 1) === "x") return bytes.toString("utf8", typeAt + 5);
  return value === null ? "" : fieldText(value);
}

function exactly(value: number | bigint): number | string {
  const isExact = typeof value === "bigint" ? Number.isSafeInteger(Number(value)) : Number.isFinite(value);
  return isExact ? Number(value) : String(value);
}

function decimalText(bytes: Buffer): string {
  const places = bytes.readUInt8();
  const digits = String(bytes.readUInt32BE(1)).padStart(places + 1, "0");
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

// RabbitMQ's type letters, which are not those of the specification: see its AMQP 0-9-1 errata.
const SCALARS: Readonly<Record<string, (reader: ByteReader) => FieldValue>> = {
  t: (reader) => reader.take(1).readUInt8() !== 0,
  b: (reader) => reader.take(1).readInt8(),
  B: (reader) => reader.take(1).readUInt8(),
  s: (reader) => reader.take(2).readInt16BE(),
  u: (reader) => reader.take(2).readUInt16BE(),
  I: (reader) => reader.take(4).readInt32BE(),
  i: (reader) => reader.take(4).readUInt32BE(),
  l: (reader) => exactly(reader.take(8).readBigInt64BE()),
  L: (reader) => exactly(reader.take(8).readBigInt64BE()),
  f: (reader) => exactly(reader.take(4).readFloatBE()),
  d: (reader) => exactly(reader.take(8).readDoubleBE()),
  D: (reader) => decimalText(reader.take(5)),
  T: (reader) => timeText(reader.take(8)),
  S: (reader) => reader.long().toString().replaceAll("\0", "\ufffd"),
  x: (reader) => bytesText(reader.long()),
  V: () => null,
};

/** Throws if any part is damaged, however deep. */
export function readTable(table: Buffer): Field[] {
  // What is nested too deeply to show is still checked, but later, so that it cannot overflow the stack.
  const deferred: (() => unknown)[] = [];

  function fields(bytes: Buffer, depth: number): Field[] {
    const found: Field[] = [];
    for (const reader = new ByteReader(bytes); !reader.isDone; ) {
      const start = reader.at;
      const name = bytesText(reader.short());
      found.push({ name, value: readValue(reader, depth), bytes: bytes.subarray(start, reader.at) });
    }
    return found;
  }

  function container(type: string, bytes: Buffer, depth: number): FieldValue {
    if (type === "F") return Object.fromEntries(fields(bytes, depth).map(({ name, value }) => [name, value]));
    const values: FieldValue[] = [];
    for (const reader = new ByteReader(bytes); !reader.isDone; ) values.push(readValue(reader, depth));
    return values;
  }

  function readValue(reader: ByteReader, depth: number): FieldValue {
    const type = reader.take(1).toString("latin1");
    const scalar = SCALARS[type];
    if (scalar) return scalar(reader);
    if (type !== "F" && type !== "A") throw new RangeError("a value has an unknown type");
    const bytes = reader.long();
    if (depth < DEEPEST_SHOWN) return container(type, bytes, depth + 1);
    deferred.push(() => container(type, bytes, 0));
    return "…";
  }

  const all = fields(table, 0);
  for (const check of deferred) check();
  return all;
}

export function shortBytes(text: string): Buffer {
  const bytes = Buffer.from(text);
  if (bytes.length > 255) throw new RangeError("a header's name or the content type is over 255 bytes long");
  return Buffer.concat([Buffer.of(bytes.length), bytes]);
}

export function longBytes(bytes: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

export function textField(name: string, value: string): Field {
  return {
    name,
    value,
    bytes: Buffer.concat([shortBytes(name), Buffer.from("S"), longBytes(Buffer.from(value))]),
  };
}

export function textsField(name: string, values: string[]): Field {
  const items = values.flatMap((value) => [Buffer.from("S"), longBytes(Buffer.from(value))]);
  return {
    name,
    value: values,
    bytes: Buffer.concat([shortBytes(name), Buffer.from("A"), longBytes(Buffer.concat(items))]),
  };
}
