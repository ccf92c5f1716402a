import { expect, test } from "vitest";
import { readDeadLetter } from "./dead-letter.ts";
import { longBytes, shortBytes, textField } from "./field-table.ts";

function read(fields: Buffer[], { id = "m1", body = "body" } = {}): ReturnType<typeof readDeadLetter> {
  const properties = Buffer.concat([Buffer.of(0x20, 0x80), longBytes(Buffer.concat(fields)), shortBytes(id)]);
  return readDeadLetter(properties, Buffer.from(body), { errorHeader: null, originHeader: null });
}

test("a header nested 20,000 deep is shown cut short, and the others are read", () => {
  const depth = 20_000;
  const nested = Buffer.alloc(depth * 5, "A");
  for (let level = 0; level < depth; level += 1) nested.writeUInt32BE((depth - level - 1) * 5, level * 5 + 1);
  const { headers, error } = read([
    shortBytes("deep"),
    nested,
    textField("x-exception-message", "boom").bytes,
  ]);
  expect(error).toBe("boom");
  expect(headers).toContainEqual(["deep", `${"[".repeat(16)}"…"${"]".repeat(16)}`]);
});

test("a message whose headers cannot be read is still taken, with their bytes", () => {
  const letter = read([Buffer.from("\x01a?")]);
  expect(letter).toMatchObject({ body: Buffer.from("body"), headers: [], origin: null });
  expect(Buffer.from(letter.native, "base64").includes("\x01a?")).toBe(true);
});

test("an error that is written as bytes stays readable with a stray one among them", () => {
  const field = [
    shortBytes("MT-Fault-Message"),
    Buffer.from("x"),
    longBytes(Buffer.from("caf\xe9 closed", "latin1")),
  ];
  expect(read(field).error).toBe("caf\ufffd closed");
});

test("an identity survives a quorum queue's count, and tells apart messages that share an id", () => {
  const { identity } = read([]);
  expect(read([textField("x-delivery-count", "2").bytes]).identity).toBe(identity);
  expect(read([textField("respool-replay", "r").bytes]).identity).not.toBe(identity);
  expect(read([], { body: "other" }).identity).not.toBe(identity);
  expect(read([], { id: "" }).identity).toBeNull();
});
