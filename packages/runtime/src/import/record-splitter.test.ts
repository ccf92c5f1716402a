import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { RecordSplitter } from "./record-splitter.ts";

const one = { body: 'é } { " \\', headers: { a: ["]", "\n"] } };
const line = JSON.stringify(one);

describe.each([1, 3, 1_000])("in pieces of %i bytes", (size) => {
  function split(file: string | Buffer) {
    const bytes = Buffer.from(file);
    const splitter = new RecordSplitter(200);
    const records = [];
    for (let at = 0; at < bytes.length; at += size)
      records.push(...splitter.take(bytes.subarray(at, at + size)));
    splitter.end();
    return records.map((record) => [record.line, JSON.parse(record.bytes.toString())]);
  }

  test.each([
    [`${line}\n${line}`, [1, 2]],
    [`\uFEFF${line}\r\n\r\n \t\r\n\uFEFF${line}\r\n`, [1, 4]],
    [`[${line},${line}]`, [1, 1]],
    [`\uFEFF${JSON.stringify([one, one], null, 2)}\n`, [2, 11]],
  ])("reads %j", (file, lines) => expect(split(file)).toEqual(lines.map((number) => [number, one])));

  test.each(
    [
      [`${line}\n${line.slice(0, 12)}`, /^Line 2: the file ends inside/],
      [`${line}\n${line.slice(0, 12)}\n${line}`, /^Line 2: its JSON is not complete/],
      [`${line}\n${line.slice(0, -1)}\n${line}`, /^Line 2: /],
      [`[${line},\n`, /^Line 2: the file ends before its array/],
      [`[${line}]\n${line}`, /^Line 2: more follows/],
      [`${line}\n\nhello`, /^Line 3: it is not a JSON object/],
      [`{"body":"${"x".repeat(200)}"}`, /^Line 1: it is over the limit/],
      [Buffer.from(`\uFEFF${line}`, "utf16le"), /UTF-16/],
      [gzipSync(line), /gzip/],
    ].filter(([file]) => size > 1 || typeof file === "string") as [string | Buffer, RegExp][],
  )("refuses case %#", (file, saying) => expect(() => split(file)).toThrow(saying));
});
