import { gzipSync } from "node:zlib";
import type { OutputColumn } from "@respool/contracts";
import { causeOf, newQueue, statsOf } from "@respool/testing/arrange";
import { newSchema } from "@respool/testing/shared-postgres";
import { serverForFile, serverOn } from "@respool/testing/start-in-process";
import { STORES } from "@respool/testing/stores";
import { expect, onTestFinished, test } from "vitest";

const server = await serverForFile();
const { api, clock, logged } = server;
const PATIENT = { timeout: 20_000 };
const password = "correct horse";

async function arrange(
  definition: string,
  columns: (Partial<OutputColumn> & { name: string })[],
  { api } = server,
) {
  const schema = await newSchema();
  onTestFinished(schema.remove);
  await schema.query(`create schema ${schema.name}; create table "Or""ders" (${definition})`);
  const url = schema.url.replace(/\?.*/, "");
  const output = { type: "postgres", url, password, schema: schema.name, table: 'Or"ders', columns } as const;
  const params = await newQueue(api, { output });
  return {
    params,
    sql: (text: string) => schema.query(text.replace("TABLE", '"Or""ders"')),
    check: () => api.call("testOutput", { params }),
    /** Held meanwhile, so that they are ready together. */
    async publish(bodies: (string | Buffer)[]) {
      await api.call("patchQueue", { params, body: { outgoing: false } });
      const headers = { "respool-header-site": "Z%C3%BCrich" };
      for (const body of bodies)
        await api.call("publishToQueue", { params, headers, body: Buffer.from(body) });
      await api.call("patchQueue", { params, body: { outgoing: true } });
      await expect.poll(() => statsOf(api, params), PATIENT).toMatchObject({ waiting: 0, inFlight: 0 });
    },
  };
}

test("a packed body is unpacked for its fields, and stays as it is in bytea", async () => {
  const { params, sql } = await arrange("id int, raw bytea", [{ name: "id" }, { name: "raw", from: "body" }]);
  const raw = gzipSync('{"id":7}');
  await api.call("publishToQueue", { params, headers: { "content-encoding": "gzip" }, body: raw });
  await expect.poll(() => sql("select * from TABLE"), PATIENT).toEqual([{ id: 7, raw }]);
});

test.each(STORES)(
  "on %s, a renamed column gives one cause, and mending it and replaying gives the exact rows",
  async (store) => {
    const own = await serverOn(store);
    const { params, sql, publish, check } = await arrange(
      "id bigint, price numeric, note text",
      [{ name: "id", source: "order.id" }, { name: "price" }, { name: "note", source: "/a.b/0" }],
      own,
    );
    const rows = Array.from({ length: 20 }, (_, n) => ({
      id: String(9007199254740993n + BigInt(n)),
      price: `${n}.10`,
      note: `'); drop table -- é${n}`,
    }));
    expect(await check()).toMatchObject({ delivered: true });
    await sql("alter table TABLE rename price to cost");
    await publish(
      rows.map(({ id, price, note }) => `{"order":{"id":${id}},"price":${price},"a.b":["${note}"]}`),
    );

    const cause = await causeOf(own.api, params);
    expect(cause).toMatchObject({ count: 20, output: 'Or"ders' });
    expect((await check()).error).toBe(
      'PostgreSQL 42703: column "price" of relation "Or"ders" does not exist',
    );

    await sql("alter table TABLE rename cost to price");
    await own.api.call("replayCause", { params: cause, body: { through: cause.through } });
    await expect.poll(() => sql("select * from TABLE order by id"), PATIENT).toEqual(rows);
  },
);

test("rows that are ready together share an insert, and the rest of a message can fill columns", async () => {
  const { sql, publish } = await arrange(
    "doc json, raw bytea, words text, tags int[], id text, topic text, site text, at timestamptz, absent int",
    [
      ...["doc", "raw", "words"].map((name) => ({ name, from: "body" as const })),
      { name: "tags" },
      { name: "id", from: "id" },
      { name: "topic", from: "topic" },
      { name: "site", from: "header" },
      { name: "at", from: "publishedAt" },
      { name: "absent" },
    ],
  );
  const body = String.raw`{"tags": [1, 2],  "n": 1.10e2, "path": "a\\b"}`;
  await publish([body, body, body]);
  expect(
    await sql("select count(distinct xmin::text)::int as inserts, count(distinct id)::int as ids from TABLE"),
  ).toEqual([{ inserts: 1, ids: 3 }]);
  expect(
    await sql("select distinct doc::text, raw, words, tags, topic, site, at, absent from TABLE"),
  ).toEqual([
    {
      doc: body,
      raw: Buffer.from(body),
      words: body,
      tags: [1, 2],
      topic: expect.stringContaining("queue-"),
      site: "Zürich",
      at: new Date(clock.now()),
      absent: null,
    },
  ]);
});

test("a bad row fails alone, and a repeat is skipped", async () => {
  const { params, sql, publish } = await arrange("id int primary key, code varchar(3)", [
    { name: "id", unique: true },
    { name: "code" },
  ]);
  const bad = ['{"id":7,"code":"long"}', "{}", "not json", Buffer.from([0xff]), '{"id":"\\u0000"}', ""];
  await publish(['{"id":1,"code":"a"}', ...bad, '{"id":1,"code":"b"}', '{"id":2}']);
  expect(await sql("select * from TABLE order by id")).toEqual([
    { id: 1, code: "a" },
    { id: 2, code: null },
  ]);
  expect(await statsOf(api, params)).toMatchObject({ failed: bad.length });
});

test("the check leaves no row, needs the unique index, and nothing shows the password", async () => {
  const { params, sql, check } = await arrange("id int", [{ name: "id", unique: true }]);
  expect((await check()).error).toContain("42P10");
  await sql("create unique index on TABLE (id)");
  expect(await check()).toMatchObject({ delivered: true });
  expect(await sql("select * from TABLE")).toEqual([]);

  await sql(`create function refuse() returns trigger language plpgsql as $$ begin raise 'no ${password}'; end $$;
    create trigger refuse before insert on TABLE execute function refuse()`);
  expect((await check()).error).toBe("PostgreSQL P0001: no [redacted]");
  const queue = await api.call("getQueue", { params });
  expect(queue.output).toMatchObject({ hasPassword: true });
  expect(JSON.stringify([queue, logged])).not.toContain(password);
});
