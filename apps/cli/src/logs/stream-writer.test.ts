import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { MB } from "@respool/contracts";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, onTestFinished, test } from "vitest";
import { StreamWriter } from "./stream-writer.ts";

function aWriter(stdout: Writable = new PassThrough()) {
  const dataFolder = mkdtempSync(join(tmpdir(), "respool-log-"));
  const clock = new ManualClock();
  const writer = new StreamWriter({ dataFolder, file: "logs/a.log", maxMb: 5, stdout, clock });
  onTestFinished(async () => {
    await writer.close();
    rmSync(dataFolder, { recursive: true });
  });
  return { writer, clock, folder: join(dataFolder, "logs"), path: join(dataFolder, "logs/a.log") };
}

const kibibyteLines = (count: number) =>
  Array.from({ length: count }, (_, n) => JSON.stringify({ n }).padEnd(1_023));

test("a log is rotated between lines, stays within its bound, and is its owner's alone", async () => {
  const { writer, folder } = aWriter();
  writer.sendTo("file");
  writer.write(kibibyteLines(12_000));
  await writer.close();

  const files = readdirSync(folder).sort().reverse();
  expect(files).toEqual(["a.log.4", "a.log.3", "a.log.2", "a.log.1", "a.log"]);
  const text = files.map((file) => readFileSync(join(folder, file), "utf8")).join("");
  expect(text.length).toBeLessThan(6 * MB);
  const numbers = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).n);
  expect(numbers).toEqual(numbers.map((_, index) => 12_000 - numbers.length + index));
  expect([".", ...files].map((file) => statSync(join(folder, file)).mode & 0o077)).toEqual([
    0, 0, 0, 0, 0, 0,
  ]);
});

test("both places get the same lines, after a line that a crash cut, and no character acts on a terminal", async () => {
  const stdout = new PassThrough({ encoding: "utf8" });
  const { writer, folder, path } = aWriter(stdout);
  mkdirSync(folder);
  writeFileSync(path, '{"cut');
  const topic = "a\n\u001b[2J\u009b2J\u2028b";
  writer.sendTo("both");
  writer.write([JSON.stringify({ topic })]);
  await writer.close();

  const line = stdout.read();
  expect(line).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(line)).toEqual({ topic });
  expect(readFileSync(path, "utf8")).toBe(`{"cut\n${line}`);
});

test("a file that cannot be written is reported, its lines are counted, and it is tried again", async () => {
  const { writer, clock, path } = aWriter();
  mkdirSync(path, { recursive: true });
  writer.sendTo("file");
  writer.write(["1", "2"]);
  expect(writer.status()).toMatchObject({
    problem: "The file cannot be written: EISDIR: illegal operation on a directory.",
    lostLines: 2,
  });

  rmSync(path, { recursive: true });
  clock.advance(1_000);
  writer.write(["3"]);
  expect(writer.status()).toMatchObject({ problem: null, lostLines: 2 });
  await writer.close();
  expect(readFileSync(path, "utf8")).toBe("3\n");
});

test("G10: lines for a reader that has stopped are lost, and not kept in memory", () => {
  const stuck = new Writable({ write: () => undefined });
  const { writer } = aWriter(stuck);
  writer.sendTo("stdout");
  const lines = kibibyteLines(1_024);
  for (let megabytes = 0; megabytes < 100; megabytes += 1) writer.write(lines);
  expect(stuck.writableLength).toBeLessThan(65 * MB);
  expect(writer.status().lostLines).toBe(100 * 1_024 - stuck.writableLength / 1_024);
  expect(writer.status().problem).toContain("more slowly");
});

test("a closed pipe is reported, and ends nothing", async () => {
  const { writer } = aWriter(
    new Writable({ write: (_chunk, _encoding, done) => done(new Error("write EPIPE")) }),
  );
  writer.sendTo("stdout");
  writer.write(["1"]);
  await expect
    .poll(() => writer.status())
    .toMatchObject({ problem: "Standard output cannot be written: write EPIPE.", lostLines: 1 });
});
