import Sqlite from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RecentRows } from "../recent-rows.ts";
import { sqliteSql } from "./sqlite-sql.ts";

test("G5: rows of any bytes, texts and numbers come back as they went in, in the order asked for", async () => {
  const bytes = fc.uint8Array({ maxLength: 12 }).map((array) => Buffer.from(array));
  const row = fc.record(
    {
      a: fc.option(bytes),
      b: bytes,
      text: fc.option(fc.string({ unit: "binary" })),
      number: fc.maxSafeInteger(),
    },
    { noNullPrototype: true },
  );
  const property = fc.asyncProperty(fc.array(row, { maxLength: 35, size: "max" }), async (values) => {
    const database = new Sqlite(":memory:").exec(
      "create table t (id INTEGER PRIMARY KEY, a BLOB, text TEXT, b BLOB, number INTEGER)",
    );
    const { db, insertMany } = sqliteSql(database, new RecentRows({ isShared: false }));
    const rows = values.map((value, id) => ({ id, ...value }));
    await insertMany("t", rows);

    expect(await db.selectFrom("t").selectAll().orderBy("id", "desc").execute()).toEqual(rows.toReversed());
    database.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
