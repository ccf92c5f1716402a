import { expect, test } from "vitest";
import { splitLines } from "./split-lines.ts";

async function linesIn(chunks: Buffer[], contentType?: string): Promise<string[]> {
  const all: string[] = [];
  for await (const lines of splitLines(chunks, contentType))
    all.push(...lines.map(({ number, bytes }) => `${number} ${bytes}`));
  return all;
}

test("a file as Windows saves it gives the same lines, wherever its chunks end", async () => {
  const text = "\uFEFFZoë\r\n\r\n \t\r\n two \r\nlast";
  for (const file of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()])
    for (let at = 0; at <= file.length; at += 1)
      expect(await linesIn([file.subarray(0, at), file.subarray(at)])).toEqual([
        "1 Zoë",
        "4  two ",
        "5 last",
      ]);
});

test("a declared charset is honoured, unless a byte-order mark says otherwise", async () => {
  const contentType = "text/plain; charset=windows-1252";
  expect(await linesIn([Buffer.of(0x80, 0xeb)], contentType)).toEqual(["1 €ë"]);
  expect(await linesIn([Buffer.from("\uFEFF€ë")], contentType)).toEqual(["1 €ë"]);
});

test.each([Buffer.from("a\n"), Buffer.from("\uFEFFa\n", "utf16le")])(
  "a line is given before more input comes, as from tail -f: %#",
  async (first) => {
    async function* endless(): AsyncGenerator<Buffer> {
      yield first;
      await new Promise(() => undefined);
    }
    expect((await splitLines(endless()).next()).value).toEqual([{ number: 1, bytes: Buffer.from("a") }]);
  },
);

test("a batch holds no more than the server takes", async () => {
  const sizes: number[] = [];
  for await (const { length } of splitLines([Buffer.from("a\n".repeat(2_001))])) sizes.push(length);
  expect(sizes).toEqual([1_000, 1_000, 1]);
});

test.each([
  ["UTF-16 with no byte-order mark", Buffer.from("a\nb", "utf16le")],
  ["Line 2 is not UTF-8", Buffer.from("a\nZoë\nb", "latin1")],
  ["Line 2 is not UTF-8", Buffer.from("a\nZoë").subarray(0, -1)],
  ["CR alone", Buffer.from("a\rb\r")],
  ["JSON over several lines", Buffer.from('[\r\n  {"a": 1}\r\n]')],
  ["JSON over several lines", Buffer.from('{\n  "a": 1\n}')],
])("%s is refused, and not published in scraps", async (fault, file) => {
  await expect(linesIn([file])).rejects.toThrow(fault);
});
