import type { PostgresSettings } from "@respool/core";
import { ManualClock } from "@respool/testing/manual-clock";
import { newSchema } from "@respool/testing/shared-postgres";
import { expect, onTestFinished, test } from "vitest";
import { createOutputs } from "../create-outputs.ts";
import { aMessage, somePostgresSettings } from "../testing/samples.ts";

async function arrange(trigger: string, change: (url: string) => string = (url) => url) {
  const schema = await newSchema();
  onTestFinished(schema.remove);
  await schema.query(`create schema ${schema.name}; create table orders (id int);
    create function act() returns trigger language plpgsql as $$ begin ${trigger}; return new; end $$;
    create trigger act before insert on orders for each row execute function act()`);
  const clock = new ManualClock();
  const settings: PostgresSettings = {
    ...somePostgresSettings(change(schema.url.replace(/\?.*/, ""))),
    schema: schema.name,
  };
  const output = createOutputs({ clock, allowLinkLocal: false }).open(settings, { inOrder: false });
  onTestFinished(() => output.close());
  return { schema, clock, output };
}

test.each([
  ["23505", { kind: "permanent", reason: "refused" }],
  ["42501", { kind: "permanent", reason: "permission-lost" }],
  ["54000", { kind: "permanent", reason: "too-large" }],
  ["40P01", { kind: "transient" }],
  ["25006", { kind: "unreachable" }],
])("SQLSTATE %s is %j", async (code, answer) => {
  const { output } = await arrange(`raise 'no' using errcode = '${code}'`);
  expect(await output.send(aMessage())).toMatchObject({ ...answer, error: `PostgreSQL ${code}: no` });
});

test.each([
  ["an unknown user", (url: string) => url.replace(/\/\/\w+@/, "//nobody@"), { reason: "permission-lost" }],
  ["an unknown database", (url: string) => `${url}_gone`, { kind: "unreachable" }],
  ["a server without TLS", (url: string) => `${url}?sslmode=require`, { kind: "unreachable" }],
])("%s is told apart", async (_, change, answer) => {
  const { output } = await arrange("null", change);
  expect(await output.send(aMessage())).toMatchObject(answer);
});

test("a connection that the server ends makes the output down, and the next send connects again", async () => {
  const { output } = await arrange(
    "if new.id = 1 then perform pg_terminate_backend(pg_backend_pid()); end if",
  );
  expect(await output.send(aMessage({ body: Buffer.from('{"id":1}') }))).toMatchObject({
    kind: "unreachable",
  });
  expect(await output.send(aMessage())).toEqual({ kind: "delivered" });
});

test.each(["times out", "is closed"])("an insert that %s is never committed", async (how) => {
  const { output, schema, clock } = await arrange(
    "while (select count(*) from gate) = 0 loop perform pg_sleep(0.01); end loop",
  );
  await schema.query(`create table gate (); alter function act set search_path = ${schema.name}`);
  const inserting = `select from pg_stat_activity where query like 'insert into "${schema.name}%'`;
  const answer = output.send(aMessage());
  await expect.poll(() => schema.query(inserting), { timeout: 10_000 }).toHaveLength(1);
  await (how === "times out" ? clock.advance(10_000) : output.close());
  expect(await answer).toMatchObject({ kind: how === "times out" ? "transient" : "unreachable" });
  await schema.query("insert into gate default values");
  await expect.poll(() => schema.query(inserting), { timeout: 10_000 }).toHaveLength(0);
  expect(await schema.query("select from orders")).toEqual([]);
});
