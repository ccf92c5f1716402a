import { join } from "node:path";
import { job, OVERFLOW_WHYS, output, REASONS, sourceType } from "@respool/contracts";
import { replayMarkOf, UPLOAD_SILENCE_MS } from "@respool/core";
import { checkStore, ENTRY_STATE, openSqliteStore, restore } from "@respool/store";
import { causeOf } from "@respool/testing/arrange";
import { bodiesOf, RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { folderForTest } from "@respool/testing/command-for-test";
import { answerTo } from "@respool/testing/fixture/answers";
import { ADA, SESSION } from "@respool/testing/fixture/fill-clients";
import { HOOK } from "@respool/testing/fixture/fill-failures";
import { ORDER } from "@respool/testing/fixture/fill-queues";
import { type Facts, factsOf, fixtureFile, formats } from "@respool/testing/fixture/fixture-files";
import { serveFixture, unpackFixture } from "@respool/testing/fixture/open-fixture";
import type { ScriptedServer } from "@respool/testing/fixture/scripted-server";
import { upgraded } from "@respool/testing/fixture/upgraded";
import { DELIVERED } from "@respool/testing/scripted-destination";
import { STORES, testOn } from "@respool/testing/stores";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";

const bodies = async (scripted: ScriptedServer, queue: string) =>
  (await scripted.drain(queue)).map(({ body }) => body);

async function useAccess(
  { api }: ScriptedServer,
  { token, cookie, providerCookie, resetCode }: Facts,
): Promise<void> {
  const stranger = api.withToken(null);
  const nameOf = async (cookie: string) => (await stranger.call("getSession", { headers: { cookie } })).name;
  expect([await nameOf(cookie), await nameOf(providerCookie)]).toEqual(["ada", "provided"]);
  expect(await stranger.call("signIn", { body: ADA })).toMatchObject({ name: "ada" });
  expect(await api.withToken(token).call("getSession")).toMatchObject({ name: "worker" });
  const body = { ...ADA, name: "restored", code: resetCode };
  expect(await stranger.call("setUp", { body })).toMatchObject({ name: "restored" });
}

async function useQueues(scripted: ScriptedServer, { receipt }: Facts): Promise<void> {
  const { api } = scripted;
  expect(await api.call("settle", { params: { name: "work" }, body: { ack: [receipt] } })).toEqual({
    stale: [],
  });
  expect(await bodies(scripted, "work")).toEqual(["waiting"]);
  const ids = await scripted.publish([ORDER]);
  const { ttlMs: _, idempotencyKey: __, ...order } = ORDER;
  for (const queue of ["orders", "endpoint"])
    expect(await scripted.drain(queue)).toMatchObject([{ ...order, id: ids[0] }]);
  expect(await bodies(scripted, "partitioned")).toEqual(["1", "2"]);
  expect(await bodies(scripted, "rewound")).toEqual(["1", "2"]);
  await scripted.publish([{ topic: "events/x", body: "3" }]);
  await api.call("startLogReplay", { params: { name: "rewound" }, body: { from: "beginning" } });
  expect(await bodies(scripted, "rewound")).toEqual(["1", "2", "3"]);
}

async function useFailures(scripted: ScriptedServer): Promise<void> {
  const { api } = scripted;
  const [edited] = (await api.call("listFailures", { query: { queue: "edited" } })).items;
  expect(await (await api.send("getFailureOriginal", { params: { id: edited?.id } })).text()).toBe("typo");
  const { id } = await causeOf(api, { name: "refused" });
  expect((await scripted.failed("refused", ["d"])).id).toBe(id);
  await api.call("replayCause", { params: { id }, body: {} });
  expect((await bodies(scripted, "refused")).sort()).toEqual(["a", "b", "c", "d"]);
  expect(await bodies(scripted, "full")).toEqual(["fits"]);
  await api.call("resubmitAllOverflow", { body: { queue: "full" } });
  expect(await bodies(scripted, "full")).toEqual(["spills"]);

  const dead = await causeOf(api, { name: "rabbit/orders" });
  await scripted.pass(3_600_000);
  expect((await api.call("getCause", { params: { id: dead.id } })).test).toMatchObject({
    state: "delivered",
  });
  await api.call("replayCause", { params: { id: dead.id }, body: {} });
  await scripted.pass();
  expect(scripted.source.sent).toMatchObject([{ to: "orders", body: Buffer.from("dead 2") }]);
}

async function useWhatWasUnderWay(scripted: ScriptedServer): Promise<void> {
  const { api, destination, webhooks, opened } = scripted;
  destination.answer = () => DELIVERED;
  webhooks.answer = DELIVERED;
  for (const name of ["postgres", "mqtt"])
    await api.call("patchQueue", { params: { name }, body: { outgoing: true } });
  const paced: unknown[] = [];
  for (let step = 0; step < 3; step += 1) {
    await scripted.pass(UPLOAD_SILENCE_MS);
    paced.push(...(await bodies(scripted, "paced")));
  }
  expect(paced).toEqual(["1", "2", "3"]);
  expect(await bodies(scripted, "work")).toEqual(["retrying"]);
  expect(destination.bodies).toEqual(expect.arrayContaining(["row", "packet", "unreachable"]));
  const withPassword = (type: string) => ({ type, password: "output password" });
  for (const settings of [HOOK, withPassword("postgres"), withPassword("mqtt")])
    expect(opened).toContainEqual(expect.objectContaining(settings));
  expect((await api.call("getAlerts")).webhooks).toMatchObject([{ last: { error: null } }]);
  expect((await causeOf(api, { name: "imported" })).count).toBe(1);
}

async function useMqtt({ server }: ScriptedServer): Promise<void> {
  const client = await RawMqtt.connect(server, { ...SESSION, clientId: "away" });
  expect(client.connack).toMatchObject({ sessionPresent: true });
  expect(bodiesOf(await client.messages(3)).sort()).toEqual(["shared", "while away", "will"]);
  await client.subscribe("state/#");
  expect(bodiesOf(await client.messages(1))).toEqual(["open"]);
  await client.disconnect();
}

async function useWhatFormat2Added(scripted: ScriptedServer): Promise<void> {
  expect(await bodies(scripted, "suspects")).toEqual(["lost 1", "lost 2"]);
  expect(scripted.destination.bodies).toContain("too fast");
  expect((await scripted.api.call("listSent")).items.map(({ preview }) => preview)).toContain("dead 1");
}

async function restored(format: string): Promise<{ folder: string }> {
  const [backup, folder] = [await unpackFixture(format, "SQLite"), folderForTest()];
  await restore({ file: join(backup.folder, "respool.db"), folder, now: factsOf(format).now });
  return { folder };
}

async function readAndUse(format: string, how: string): Promise<void> {
  const facts = factsOf(format);
  const place = await (how === "restore" ? restored(format) : unpackFixture(format, how));
  const scripted = await serveFixture(place, facts.now);
  expect((await checkStore(place)).problems).toEqual([]);
  for (const [path, answer] of Object.entries(facts.answers))
    expect(await answerTo(scripted.api, path), path).toMatchObject(upgraded(format, answer));

  for (const use of [useAccess, useQueues, useWhatWasUnderWay, useFailures, useMqtt])
    await use(scripted, facts);
  if (format !== "format-1") await useWhatFormat2Added(scripted);
  expect((await checkStore(place)).problems).toEqual([]);
  expect(scripted.server.logged).toEqual([]);
}

describe.each(formats())("%s", { timeout: 90_000 }, (format) => {
  const title = "on %s, all of it reads as it did, and can be used";
  test.each(STORES)(title, (store) => readAndUse(format, store));
  testOn("SQLite").each(["restore"])(title, (how) => readAndUse(format, how));
});

test.each(STORES)(
  "on %s, what format 1 sent without keeping a copy is known when it comes back",
  async (how) => {
    const old = new Sqlite(fixtureFile("format-1", "respool.db"));
    const sent = JSON.parse(String(old.prepare("SELECT entry FROM sent").pluck().get()));
    old.close();
    const scripted = await serveFixture(await unpackFixture("format-1", how), factsOf("format-1").now);
    const testOutcome = async () => (await causeOf(scripted.api, { name: "rabbit/orders" })).test;
    scripted.source.origin = { consumers: 0, waiting: 1 };
    await scripted.pass(1_000);
    expect(await testOutcome()).toMatchObject({ state: "waiting", waitingFor: "origin-consumer" });
    expect((await scripted.api.call("listSent")).total).toBe(0);

    scripted.source.deadLetter("dead 1", { replayMark: replayMarkOf(sent, Buffer.from("dead 1")) });
    await scripted.pass();
    expect(await testOutcome()).toMatchObject({ state: "failed-again", grewBy: 0 });
  },
  90_000,
);

testOn("SQLite")(
  "the current format has a fixture, with a row in every table and every kind of record",
  async () => {
    const folder = folderForTest();
    await openSqliteStore({ folder }).close();
    const current = new Sqlite(join(folder, "respool.db"));
    const format = `format-${current.pragma("user_version", { simple: true })}`;
    const tables = current.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
    current.close();
    const fixture = new Sqlite(fixtureFile(format, "respool.db"));
    onTestFinished(() => void fixture.close());
    const values = (what: string) => new Set(fixture.prepare(`SELECT ${what}`).pluck().all());

    expect(tables.filter((table) => values(`1 FROM "${table}"`).size === 0)).toEqual([]);
    for (const what of [
      "suspicion FROM entries",
      "wasFailure FROM entries",
      "losses FROM queues",
      "messageId FROM sent",
      "health ->> 'slowed' FROM queues",
    ])
      expect([...values(what)].some(Boolean), what).toBe(true);
    for (const [what, kinds] of Object.entries({
      "state FROM entries": Object.values(ENTRY_STATE),
      "reason FROM failures": REASONS,
      "why FROM overflow": OVERFLOW_WHYS,
      "type FROM jobs": job.shape.type.options,
      "state FROM jobs": job.shape.state.options,
      "settings ->> 'type' FROM sources": sourceType.options,
      "config ->> '$.output.type' FROM queues WHERE hasOutput": output.options.map(
        ({ shape }) => shape.type.value,
      ),
    }))
      expect(values(what), what).toEqual(new Set<unknown>(kinds));
  },
);

testOn("SQLite").each(formats())("%s holds no path of the machine that made it", (format) => {
  for (const name of ["respool.db", "postgres.sql", "facts.json"] as const)
    expect(
      fixtureFile(format, name)
        .toString("latin1")
        .match(/\/(tmp|home|root|Users|usr|var)\/\S*/g),
    ).toBeNull();
});
