import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterEach, beforeEach, expect, test } from "vitest";
import { MIGRATIONS } from "../migrations/list.ts";
import { openDatabase, PAGE_BYTES } from "../sqlite/open-database.ts";
import { backUp } from "./back-up.ts";
import { restore } from "./restore.ts";

const now = Date.UTC(2027, 0, 1);
let root: string;
let folder: string;
let file: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "respool-backup-"));
  folder = mkdtempSync(join(root, "data-"));
  file = join(root, "a copy's name.db");
  openDatabase(folder, MIGRATIONS).close();
});
afterEach(() => rmSync(root, { recursive: true }));

const run = (path: string, statements: string) => void new Sqlite(path).exec(statements).close();
const rewrite = (path: string, change: (bytes: Buffer) => Buffer) =>
  writeFileSync(path, change(readFileSync(path)));
const badPage = (bytes: Buffer) => bytes.fill(0x5a, 9 * PAGE_BYTES, 10 * PAGE_BYTES);
const contents = () =>
  readdirSync(folder)
    .filter((name) => name !== "respool.lock")
    .map((name) => [name, readFileSync(join(folder, name), "latin1")]);
const DAMAGED_BODY = `INSERT INTO retained VALUES (1, 'topic', 1, NULL, 0, '{}', x'41')`;

test("a backup ends although a commit comes between any two of its steps, and has none of those", async () => {
  const server = openDatabase(folder, MIGRATIONS);
  let isDone = false;
  const backup = backUp({ folder, file }).finally(() => (isDone = true));
  while (!isDone) {
    server.exec("UPDATE sequence SET next = next + 1");
    await new Promise(setImmediate);
  }
  expect(server.prepare("SELECT next FROM sequence").pluck().get()).toBeGreaterThan(2);
  server.close();

  expect(await backup).toMatchObject({ problems: [], bytes: statSync(file).size });
  const copy = new Sqlite(file);
  expect(copy.prepare("SELECT next FROM sequence").pluck().get()).toBe(1);
  copy.close();
});

test("a file is replaced only when that is asked for, and only by a sound backup", async () => {
  writeFileSync(file, "precious");
  await expect(backUp({ folder, file })).rejects.toThrow(/is there already.*--replace/);
  expect(readFileSync(file, "utf8")).toBe("precious");
  await backUp({ folder, file, replace: true });
  const good = readFileSync(file);

  rewrite(join(folder, "respool.db"), badPage);
  await expect(backUp({ folder, file, replace: true })).rejects.toThrow(/respool\.db is damaged/);
  expect(readFileSync(file).equals(good)).toBe(true);
  expect(readdirSync(root)).toHaveLength(2);
});

test("a file that appears while the backup runs is not replaced", async () => {
  const backup = backUp({ folder, file });
  writeFileSync(file, "precious");
  await expect(backup).rejects.toThrow(/is there already/);
});

test.each([
  ["the database itself", () => join(folder, "respool.db"), /server's own files/],
  ["its WAL", () => join(folder, "respool.db-wal"), /server's own files/],
  ["a folder", () => root, /is not a file/],
  ["a file in no folder", () => join(root, "none", "copy.db"), /folder .*none is not there/],
])("a backup to %s is refused", async (_, target, message) => {
  const before = contents();
  await expect(backUp({ folder, file: target(), replace: true })).rejects.toThrow(message);
  expect(contents()).toEqual(before);
});

test.each<[string, () => void, RegExp]>([
  ["missing", () => rmSync(file), /is not there/],
  ["empty", () => writeFileSync(file, ""), /name\.db is damaged: it is empty/],
  ["text", () => writeFileSync(file, "x".repeat(5_000)), /name\.db is damaged: file is not a database/],
  ["cut short", () => rewrite(file, (bytes) => bytes.subarray(0, -100)), /name\.db is damaged/],
  ["damaged in a page", () => rewrite(file, badPage), /name\.db is damaged/],
  ["damaged in a body", () => run(file, DAMAGED_BODY), /has problems.*--accept-problems/],
  ["another program's", () => run(file, "PRAGMA application_id = 7"), /name\.db is not Respool's/],
  ["newer", () => run(file, "PRAGMA user_version = 999"), /name\.db has format 999.*Run a newer Respool/],
  ["a copy with a WAL", () => writeFileSync(`${file}-wal`, "commits"), /lacks the commits/],
])("a restore refuses a file that is %s, and leaves the folder as it is", async (_, spoil, message) => {
  await backUp({ folder, file });
  spoil();
  const before = contents();
  await expect(restore({ folder, file, now, replace: true })).rejects.toThrow(message);
  expect(contents()).toEqual(before);
});

test("a restore makes a new folder, and replaces a database only when that is asked for", async () => {
  await backUp({ folder, file });
  const before = contents();
  await expect(restore({ folder, file, now })).rejects.toThrow(/has a database.*--replace/);
  expect(contents()).toEqual(before);

  expect(await restore({ folder: join(root, "new"), file, now })).toMatchObject({ keptIn: null });
  expect(statSync(join(root, "new", "respool.db")).mode & 0o777).toBe(0o600);
});

test("one damaged body stops neither a backup, nor a restore that accepts it", async () => {
  run(join(folder, "respool.db"), DAMAGED_BODY);
  const problems = expect.arrayContaining([expect.objectContaining({ kind: "body", count: 1 })]);
  expect(await backUp({ folder, file })).toMatchObject({ problems });
  expect(await restore({ folder, file, now, replace: true, acceptProblems: true })).toMatchObject({
    problems,
  });
});
