import { Refusal } from "@respool/contracts";
import { sizeInWords } from "@respool/core";

/** The bytes of one JSON object, and the line of the file on which it begins. */
export interface FileRecord {
  line: number;
  bytes: Buffer;
}

const [NEWLINE, SPACE, QUOTE, COMMA, BACKSLASH] = [0x0a, 0x20, 0x22, 0x2c, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN, CLOSE] = [0x5b, 0x5d, 0x7b, 0x7d];
const BLANK = new Set([NEWLINE, SPACE, 0x09, 0x0d]);
/** Allowed before any record, as files that each begin with one may have been joined. */
const BYTE_ORDER_MARK = new Set([0xef, 0xbb, 0xbf]);

const WRONG_STARTS: [start: RegExp, fault: string][] = [
  [/^(fffe|feff|00..00|..00..00)/, "is UTF-16. Save it as UTF-8"],
  [/^1f8b/, "is compressed with gzip. Unpack it first"],
  [/^504b0304/, "is a ZIP archive or a spreadsheet. Import takes JSON Lines"],
  [/^(efbbbf)?69642c6d/, "is a CSV export, which cannot be imported. Export as JSON Lines"],
];

const NOT_CLOSED = "its JSON is not complete. Check its quotes and brackets.";

export function badLine(line: number, fault: string): Refusal {
  return new Refusal("invalid", `Line ${line}: ${fault}`, [{ field: `line ${line}`, detail: fault }]);
}

/**
 * Finds the objects of JSON Lines, or of one JSON array, in a file that comes in pieces. It holds one
 * object at a time, and leaves what is inside to `JSON.parse`.
 */
export class RecordSplitter {
  readonly #maxRecordBytes: number;
  #start = "";
  #line = 1;
  #form: "unknown" | "lines" | "array" | "closed-array" = "unknown";
  #record: { line: number; parts: Buffer[]; bytes: number; isOneLine: boolean } | null = null;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(maxRecordBytes: number) {
    this.#maxRecordBytes = maxRecordBytes;
  }

  *take(chunk: Buffer): Generator<FileRecord> {
    if (this.#start.length < 16) this.#start += chunk.toString("hex", 0, 8);
    const wrong = WRONG_STARTS.find(([start]) => start.test(this.#start));
    if (wrong) throw new Refusal("invalid", `The file ${wrong[1]}.`);

    for (let at = 0; at < chunk.length; ) {
      const record = this.#record;
      if (!record) {
        if (chunk[at] === OPEN && this.#form !== "closed-array") this.#open();
        else this.#passBetween(chunk[at++] ?? 0);
        continue;
      }
      const end = this.#scan(chunk, at, record);
      record.parts.push(chunk.subarray(at, end));
      record.bytes += end - at;
      at = end;
      if (record.bytes > this.#maxRecordBytes) {
        throw badLine(record.line, `it is over the limit of ${sizeInWords(this.#maxRecordBytes)}.`);
      }
      if (this.#depth > 0) continue;
      this.#record = null;
      yield { line: record.line, bytes: Buffer.concat(record.parts) };
    }
  }

  end(): void {
    const advice = "It was cut short, or is still being written.";
    if (this.#record) throw badLine(this.#record.line, `the file ends inside this message. ${advice}`);
    if (this.#form === "array") throw badLine(this.#line, `the file ends before its array does. ${advice}`);
  }

  #open(): void {
    if (this.#form === "unknown") this.#form = "lines";
    this.#record = { line: this.#line, parts: [], bytes: 0, isOneLine: true };
  }

  #passBetween(byte: number): void {
    if (byte === NEWLINE) this.#line += 1;
    if (BLANK.has(byte) || BYTE_ORDER_MARK.has(byte) || (byte === COMMA && this.#form === "array")) return;
    if (byte === OPEN_ARRAY && this.#form === "unknown") this.#form = "array";
    else if (byte === CLOSE_ARRAY && this.#form === "array") this.#form = "closed-array";
    else if (this.#form === "closed-array") throw badLine(this.#line, "more follows the end of the array.");
    else
      throw badLine(this.#line, "it is not a JSON object. Import takes exports and the message audit log.");
  }

  /** Where the record ends, or else the chunk. */
  #scan(chunk: Buffer, from: number, record: { line: number; isOneLine: boolean }): number {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === NEWLINE) {
        if (this.#isInString) throw badLine(this.#line, NOT_CLOSED);
        // Otherwise a line that lacks its last bracket would swallow all the rest.
        if (record.isOneLine && chunk[at + 1] === OPEN) throw badLine(record.line, NOT_CLOSED);
        record.isOneLine = false;
        this.#line += 1;
      } else if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === QUOTE) this.#isInString = !this.#isInString;
      else if (this.#isInString) this.#isEscaped = byte === BACKSLASH;
      else if (byte === OPEN) this.#depth += 1;
      else if (byte === CLOSE && --this.#depth === 0) return at + 1;
    }
    return chunk.length;
  }
}
