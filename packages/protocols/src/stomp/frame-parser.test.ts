import { MB, Refusal } from "@respool/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Frame, FrameParser, type Version } from "./frame-parser.ts";
import { headerLine } from "./server-frames.ts";

function parse(chunks: readonly (string | Uint8Array)[], version: Version | null = "1.2"): Frame[] {
  const parser = new FrameParser();
  if (version) parser.connected(version, 10 * MB);
  const frames: Frame[] = [];
  for (const chunk of chunks) {
    parser.push(Buffer.from(chunk));
    for (let frame = parser.next(); frame; frame = parser.next()) frames.push(frame);
  }
  return frames;
}

function inPieces(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
}

const text = fc.string({ unit: fc.constantFrom(..."ac :\\\r\n€😀"), maxLength: 6 });

const sentFrame = fc.record({
  headers: fc.array(fc.tuple(text.filter(Boolean), text), { maxLength: 3 }),
  body: fc.array(fc.constantFrom(0, 10, 13, 97, 255), { maxLength: 8 }).map((bytes) => Buffer.from(bytes)),
  isCounted: fc.boolean(),
  lineEnd: fc.constantFrom("\n", "\r\n"),
  beats: fc.nat(2),
});

test("frames are the same wherever the stream is cut", () => {
  fc.assert(
    fc.property(fc.array(sentFrame, { minLength: 1, maxLength: 3 }), (sent) => {
      for (const { headers, body, isCounted } of sent) {
        if (isCounted || body.includes(0)) headers.push(["content-length", `${body.length}`]);
      }
      const stream = Buffer.concat(
        sent.flatMap(({ headers, body, lineEnd, beats }) => {
          const lines = headers.map(([name, value]) => headerLine(name, value, "1.2")).join("");
          const head = `${"\n".repeat(beats)}SEND\n${lines}\n`.replaceAll("\n", lineEnd);
          return [Buffer.from(head), body, Buffer.of(0)];
        }),
      );
      const whole = parse([stream]);
      expect(whole).toMatchObject(sent.map(({ headers, body }) => ({ command: "SEND", headers, body })));
      expect(parse(inPieces(stream, 1))).toEqual(whole);
      for (let at = 1; at < stream.length; at += 1)
        expect(parse([stream.subarray(0, at), stream.subarray(at)])).toEqual(whole);
    }),
    { seed: 61613, numRuns: 60 },
  );
});

test("any bytes give the same frames or the same refusal, whole or one at a time", () => {
  const piece = fc.constantFrom(
    "SEND",
    "\n",
    "\n\n",
    "\r",
    "\0",
    ":",
    "\\",
    "a",
    "content-length:",
    "1",
    "\xff",
  );
  const outcome = (chunks: Buffer[]): unknown => {
    try {
      return parse(chunks);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  };
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const stream = Buffer.from(pieces.join(""), "latin1");
      expect(outcome(inPieces(stream, 1))).toEqual(outcome([stream]));
    }),
    { seed: 61613, numRuns: 2_000 },
  );
});

test.each([
  [null, "CONNECT\r\npasscode: a\\n:b\r\n\r\n\0", "a\\n:b"],
  [null, "STOMP\nclient-id:a\\cb\\t\n\n\0", "a:b\\t"],
  ["1.0", "SEND\nk: a\\t:b \n\n\0", "a\\t:b"],
  ["1.1", "SEND\nk: a\\n\\c\\\\n\r\n\n\0", " a\n:\\n\r"],
  ["1.1", "SEND\r\nk:a\r\n\r\n\0", "a"],
  ["1.2", "SEND\nk: a\\r \r\n\n\0", " a\r "],
] as const)("in %s, %j has the value %j", (version, input, value) => {
  expect(parse([input], version)[0]?.headers[0]?.[1]).toBe(value);
});

test.each([
  ["1.1", "a\\r"],
  ["1.2", "a\\t"],
  ["1.2", "a\\"],
] as const)("in %s, %j is an undefined escape", (version, value) => {
  expect(() => parse([`SEND\nk:${value}\n\n\0`], version)).toThrow(`STOMP ${version} does not define`);
});

test("a body does not share memory with the chunk that it came in", () => {
  const parser = new FrameParser();
  const chunk = Buffer.from("SEND\n\nkept\0");
  parser.push(chunk);
  const frame = parser.next();
  chunk.fill(0);
  expect(frame?.body.toString()).toBe("kept");
});

// Searching or copying from the start at each piece would take minutes, and so time out.
test("the largest head and body are read in small pieces in linear time", () => {
  const stream = Buffer.from(`NACK\nerror:${"e".repeat(4 * MB)}\n\n${"b".repeat(10 * MB)}\0`);
  const [frame] = parse(inPieces(stream, 128));
  expect([frame?.values.get("error")?.length, frame?.body.length]).toEqual([4 * MB, 10 * MB]);
});
