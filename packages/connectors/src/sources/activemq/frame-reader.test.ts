import { expect, test } from "vitest";
import { FrameReader, LARGEST_BODY_BYTES } from "./frame-reader.ts";

function browsed(reader: FrameReader, messages: [headers: string, body: string][]): Buffer {
  const frames = [
    ...messages.map(([headers, body]) => [`${headers}timestamp:1\n`, body]),
    ["browser:end\n", ""],
  ];
  const head = `subscription:${reader.browsePrefix}1\n\n`;
  return Buffer.from(frames.map(([headers, body]) => `MESSAGE\n${headers}${head}${body}\0\n\n`).join(""));
}

test.each([1, 7, 10_000])("a browsed body is whole whatever its length says, in chunks of %i", (size) => {
  const reader = new FrameReader();
  const messages: [string, string][] = [
    ["content-length:2\n", "longer"],
    ["content-length:9999\n", "shorter"],
    ["content-length:many\n", "\n\n"],
    ["", "a\0\nMESSAGE\nsubscription:browse-1\n\nb\0\n"],
    ["browser:end\n", ""],
  ];
  const bytes = browsed(reader, messages);
  const bodies: string[] = [];
  for (let at = 0; at < bytes.length; at += size)
    for (const { body } of reader.read(bytes.subarray(at, at + size))) bodies.push(String(body));
  expect(bodies).toEqual([...messages.map(([, body]) => body), ""]);
});

test("a body that is too large is passed over, and the next is read", () => {
  const reader = new FrameReader();
  const bytes = browsed(reader, [
    ["", "x".repeat(LARGEST_BODY_BYTES * 1.25)],
    ["", "next"],
  ]);
  const frames = [];
  for (let at = 0; at < bytes.length; at += 2 ** 20)
    frames.push(...reader.read(bytes.subarray(at, at + 2 ** 20)));
  expect(frames.map(({ body, isTooLarge }) => [String(body), isTooLarge])).toEqual([
    ["", true],
    ["next", false],
    ["", false],
  ]);
});
