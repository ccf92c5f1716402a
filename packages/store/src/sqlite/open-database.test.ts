import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import Sqlite from "better-sqlite3";
import { afterEach, beforeEach, expect, test } from "vitest";
import { MIGRATIONS } from "../migrations/list.ts";
import { openSqliteStore } from "../open.ts";
import { openDatabase, PAGE_BYTES } from "./open-database.ts";

let folder: string;
const file = () => join(folder, "respool.db");

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "respool-sqlite-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

test("G1: every open flushes the WAL at each commit", () => {
  for (const _ of ["new", "existing"]) {
    const database = openDatabase(folder, MIGRATIONS);
    const settings = ["journal_mode", "synchronous", "fullfsync", "auto_vacuum"].map((name) =>
      database.pragma(name, { simple: true }),
    );
    database.close();
    expect(settings).toEqual(["wal", 2, 1, 2]);
  }
});

test("a later migration runs once and keeps the data, and one that fails changes nothing", () => {
  const database = openDatabase(folder, MIGRATIONS);
  database.exec("UPDATE sequence SET next = 42");
  database.close();
  const second = ["CREATE TABLE later (id NUMBER)"];

  expect(() => openDatabase(folder, [...MIGRATIONS, [...second, "NOT SQL"]])).toThrow(/left as it is/);
  openDatabase(folder, [...MIGRATIONS, second]).close();
  const migrated = openDatabase(folder, [...MIGRATIONS, second]);
  expect(migrated.prepare("SELECT next FROM sequence").pluck().get()).toBe(42);
  migrated.close();
});

test.each([
  ["of a newer format", /Run a newer Respool/, () => openDatabase(folder, [...MIGRATIONS, []]).close()],
  [
    "of another program",
    /another program's/,
    () => new Sqlite(file()).exec("CREATE TABLE theirs (id)").close(),
  ],
  ["that is no database", /not a database/, () => writeFileSync(file(), "x".repeat(5_000))],
])("a file %s is refused untouched", (_, message, create) => {
  create();
  const before = readFileSync(file());

  expect(() => openSqliteStore({ folder })).toThrow(message);
  expect(readFileSync(file()).equals(before)).toBe(true);
});

/** As a server leaves it that was stopped, or that was killed with a commit in its WAL. */
function leaveFilled(how: string): void {
  const live = mkdtempSync(join(tmpdir(), "respool-sqlite-"));
  const database = openDatabase(live, MIGRATIONS);
  const insert = database.prepare("INSERT INTO logSettings VALUES (?, ?, 0)");
  database.transaction(() => {
    for (let row = 0; row < 2_000; row += 1) insert.run(`name ${row}`, "x".repeat(1_000));
  })();
  database.pragma("wal_checkpoint(TRUNCATE)");
  database.exec("UPDATE sequence SET next = 42");
  if (how === "stopped") database.close();
  cpSync(live, folder, { recursive: true });
  database.close();
  rmSync(live, { recursive: true });
}

function overwrite(from: number, bytes: number, value: number): void {
  writeFileSync(file(), readFileSync(file()).fill(value, from, from + bytes));
}

const DAMAGES: Record<string, () => void> = {
  "cut in half": () => truncateSync(file(), statSync(file()).size / 2),
  "cut by a few bytes": () => truncateSync(file(), statSync(file()).size - 10),
  emptied: () => truncateSync(file(), 0),
  "with a zeroed header": () => overwrite(0, 100, 0),
  "with garbage in a middle page": () => overwrite(100 * PAGE_BYTES, PAGE_BYTES, 0x5a),
  missing: () => rmSync(file()),
};

test.each([
  ...["cut in half", "emptied", "with a zeroed header", "with garbage in a middle page"].flatMap((damage) => [
    [damage, "stopped"],
    [damage, "killed"],
  ]),
  ["cut by a few bytes", "stopped"],
  ["missing", "killed"],
])("a file %s, of a server that was %s, is reported as damaged and left with its WAL", (damage, how) => {
  leaveFilled(how);
  DAMAGES[damage]?.();
  const contents = () =>
    readdirSync(folder)
      .filter((name) => /db(-wal)?$/.test(name))
      .map((name) => [name, crc32(readFileSync(join(folder, name)))]);
  const before = contents();

  expect(() => openSqliteStore({ folder })).toThrow(
    /respool\.db cannot be opened, as it is damaged: .*backup/,
  );
  expect(contents()).toEqual(before);
});

test.each(["", "half of a header"])(
  "a first start that was killed with %j written starts cleanly",
  (text) => {
    for (const name of ["respool.db.new", "respool.db.new-wal"]) writeFileSync(join(folder, name), text);
    const database = openDatabase(folder, MIGRATIONS);
    expect(database.prepare("SELECT next FROM sequence").pluck().get()).toBe(1);
    database.close();
    expect(readdirSync(folder)).toEqual(["respool.db"]);
  },
);

test("a data folder serves one store at a time, and only its owner can read it", async () => {
  const data = join(folder, "data");
  const store = openSqliteStore({ folder: data });
  const modes = [data, ...readdirSync(data).map((name) => join(data, name))].map(
    (path) => statSync(path).mode & 0o077,
  );

  expect(() => openSqliteStore({ folder: data })).toThrow(/Another Respool server/);
  expect(new Set(modes)).toEqual(new Set([0]));
  await store.close();
  await openSqliteStore({ folder: data }).close();
});
