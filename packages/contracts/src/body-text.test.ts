import { expect, test } from "vitest";
import { decodeText, encodingOf, readableText, withUtf8Charset } from "./body-text.ts";

test.each([
  [Buffer.from("€ë"), null],
  [Buffer.from("€ë"), "text/plain; charset=no-such"],
  [Buffer.of(0x80, 0xeb), 'text/plain; Charset="windows-1252"'],
  [Buffer.from("\uFEFF€ë"), "text/plain; charset=windows-1252"],
  [Buffer.from("\uFEFF€ë", "utf16le"), null],
])("a text is read by its byte-order mark, or else its declared charset: %#", (bytes, contentType) => {
  expect(decodeText(bytes, contentType)).toBe("€ë");
  expect(readableText(bytes, encodingOf(bytes, contentType))).toMatch(/^\uFEFF?€ë$/);
});

test("a character that a cut went through is left out, and other stray bytes are not text", () => {
  const cut = Buffer.from("a€").subarray(0, -1);
  expect([readableText(cut, "utf-8", true), readableText(cut, "utf-8")]).toEqual(["a", null]);
});

test("only a charset that is declared is changed to UTF-8", () => {
  expect(["a/b", "a/b;charset=UTF-8", 'a/b; charset="latin1"; c=d'].map(withUtf8Charset)).toEqual([
    "a/b",
    "a/b;charset=UTF-8",
    'a/b; charset="utf-8"; c=d',
  ]);
});
