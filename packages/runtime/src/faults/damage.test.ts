import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MB } from "@respool/contracts";
import { checkStore, PAGE_BYTES } from "@respool/store";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, bytesIn, numbered, Rig } from "@respool/testing/rig";
import { runStatement } from "@respool/testing/run-statement";
import { OUTPUT } from "@respool/testing/scripted-destination";
import { testOn } from "@respool/testing/stores";
import { TestClient } from "@respool/testing/test-client";
import { sqlite } from "@respool/testing/test-engines";
import { expect, onTestFinished } from "vitest";

const ROTTEN = "rotten";

async function rot({ database }: Rig): Promise<void> {
  const [was, is] = [Buffer.from(ROTTEN), Buffer.from("r0tten")];
  await database.write(async ({ db }) => {
    await db.updateTable("messages").set({ bodyStart: is }).where("bodyStart", "=", was).execute();
    await db.updateTable("retained").set({ body: is }).where("body", "=", was).execute();
  });
}

contract("a damaged body reaches no consumer or output, nor comes by a replay", async (rig) => {
  const queues = ["asked", "failed", "pushed", "refilled", "socket"];
  const subscriptions = ["t"];
  await rig.log();
  for (const name of ["asked", "failed", "socket"]) await rig.queue(name, { subscriptions });
  await rig.queue("pushed", { subscriptions, output: OUTPUT, outgoing: false });
  for (const body of [ROTTEN, "sound"]) await rig.publish("t", body);
  await rig.nack("failed", await rig.receive("failed"), "no", "permanent");
  await rot(rig);

  const client = await TestClient.connect(rig);
  await client.consume("socket");
  await rig.queue("pushed", { subscriptions, output: OUTPUT });
  await rig.replay(await rig.cause());
  await rig.queue("refilled", { subscriptions });
  await rig.replayLog("refilled");

  for (const name of ["asked", "failed", "refilled"]) expect(await rig.drain(name)).toEqual(["sound"]);
  expect([client.bodies, rig.destination.bodies]).toEqual([["sound"], ["sound"]]);
  expect(await rig.replayOf("refilled")).toMatchObject({ state: "complete" });
  const { items } = await rig.workspace.overflow.list(ALL);
  expect(items.map(({ queue, why }) => [queue, why]).sort()).toEqual(
    queues.map((name) => [name, "damaged-body"]),
  );
});

contract("a damaged retained message is given to nobody, and the check names its topic", async (rig) => {
  await rig.publish("a", ROTTEN, { retain: true });
  await rig.publish("b", "sound", { retain: true });
  await rot(rig);
  const { id } = await rig.database.read(({ db }) =>
    db.selectFrom("workspaces").select("id").executeTakeFirstOrThrow(),
  );

  const retained = await rig.core.retained.read({ workspaceId: id, now: rig.clock.now() }, ["a", "b"]);
  expect(retained.map(({ message }) => String(message.body))).toEqual(["sound"]);
  expect((await checkStore(rig.storage.place)).problems).toMatchObject([{ kind: "body", examples: ["a"] }]);
});

for (const [damage, change] of Object.entries({
  "cannot be read": `']', '}'`,
  "have changed": `'value', 'valve'`,
}))
  contract(`a message whose headers ${damage} is set aside, and its queue goes on`, async (rig) => {
    await rig.queue("q");
    const [garbled] = await rig.send("q", ["garbled"], { headers: [["name", "value"]] });
    await rig.send("q", ["sound"]);
    await runStatement(rig, `update "messages" set "headers" = replace("headers", ${change})`);
    await rig.restart();

    expect(await rig.drain("q")).toEqual(["sound"]);
    expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject([{ why: "damaged-body" }]);
    expect((await checkStore(rig.storage.place)).problems).toMatchObject([{ examples: [garbled?.id] }]);
  });

contract("an export marks a failure whose body is damaged", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", [ROTTEN, "sound"]);
  await rot(rig);

  const marks: Record<string, unknown> = {};
  for await (const { body = "", damaged } of await rig.workspace.exports.failures({ format: "jsonl" }, ACTOR))
    marks[body] = damaged;
  expect(marks).toStrictEqual({ r0tten: true, sound: undefined });
});

contract(
  "G9: the check reads every body, and names each wrong checksum, reference and counter",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", [...numbered(1_001), ...numbered(3).map((digit) => digit.repeat(2 * MB))]);
    const [rotten] = await rig.send("q", [ROTTEN]);
    const check = () => checkStore(rig.storage.place);
    expect(await check()).toMatchObject({ bodies: { count: 1_005 }, problems: [] });

    await rot(rig);
    const shift = async (by: number): Promise<void> => {
      await runStatement(rig, `update "queues" set "waiting" = "waiting" + ${by}`);
      await runStatement(
        rig,
        `update "messages" set "refs" = "refs" + ${by} where "size" = ${bytesIn("q", "10")}`,
      );
      await runStatement(
        rig,
        `update "entries" set "messageId" = -"messageId" where "size" = ${bytesIn("q", "1")}`,
      );
    };
    await shift(1);
    const { problems } = await check();
    await shift(-1);

    expect(problems).toMatchObject([
      { kind: "body", count: 1, examples: [rotten?.id] },
      { what: "a copy has no message", count: 9 },
      { what: "a message's references are miscounted", count: 90 + 9 + 9, examples: { length: 10 } },
      { what: "queues.waiting is miscounted", count: 1, examples: ["q"] },
    ]);
  },
);

testOn("SQLite")(
  "a page that goes bad under a running server is refused by name, and the status stays unhealthy",
  async () => {
    const storage = await sqlite();
    const rig = new Rig(storage);
    await rig.start();
    onTestFinished(() => rig.stop().then(storage.remove));
    await rig.queue("q");
    await rig.send("q", [ROTTEN]);
    await rig.restart();
    await rig.advance();
    const path = join(storage.place.folder, "respool.db");
    const bytes = readFileSync(path);
    const page = Math.floor(bytes.indexOf(ROTTEN) / PAGE_BYTES) * PAGE_BYTES;
    writeFileSync(path, bytes.fill(0x5a, page, page + PAGE_BYTES));

    await expect(rig.receive("q")).rejects.toMatchObject(refusedAs("unavailable", /damaged.*respool check/));
    await rig.queue("other");
    expect(await rig.broker.fault()).toMatch(/database is damaged/);
  },
);
