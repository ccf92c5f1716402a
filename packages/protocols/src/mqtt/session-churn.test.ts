import { DAY_MS, DELETED_SESSION_QUEUE_KEPT_MS } from "@respool/core";
// biome-ignore lint/style/noRestrictedImports: it counts the rows that sessions leave behind.
import { STEP_ROWS, type Tables } from "@respool/store";
import { contract } from "@respool/testing/contract";
import { mqttSubscriber } from "@respool/testing/mqtt-subscriber";
import { numbered, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";

const EXPIRY_MS = 1_000;

/** Leaves a session with a queue of its own and one of a group. */
async function visit(rig: Rig, clientId: string): Promise<void> {
  const session = await mqttSubscriber(rig, clientId, [clientId, `$share/${clientId}/x`], EXPIRY_MS);
  await session.disconnect();
}

async function outlive(rig: Rig): Promise<void> {
  await rig.advance(EXPIRY_MS);
  await rig.advance(DELETED_SESSION_QUEUE_KEPT_MS);
}

function rowsIn({ database }: Rig, tables: (keyof Tables)[]): Promise<number[]> {
  return database.read(async ({ db }) => {
    const counts: number[] = [];
    for (const table of tables) counts.push((await db.selectFrom(table).selectAll().execute()).length);
    return counts;
  });
}

contract("G4: sessions that come and go leave one audit entry an hour, and no other row", async (rig) => {
  const tables: (keyof Tables)[] = [
    "audit",
    "queues",
    "jobs",
    "messages",
    "sampledTotals",
    "mqttSessions",
    "mqttDeletedQueues",
  ];
  await rig.advance(60_000);
  const [audit = 0, ...others] = await rowsIn(rig, tables);

  for (const clientId of numbered(5)) {
    await visit(rig, clientId);
    await rig.publish(clientId, "never taken");
  }
  await outlive(rig);

  expect(await rowsIn(rig, tables)).toEqual([audit + 1, ...others]);
  const last = await rig.database.read(({ db }) =>
    db.selectFrom("audit").selectAll().orderBy("id", "desc").executeTakeFirst(),
  );
  expect(last).toMatchObject({ action: "messages.drop", target: "Ended MQTT sessions", count: 5 });
});

contract(
  "a session's queue keeps its row while a failure or a job names it, or if it is in use again",
  async (rig) => {
    for (const clientId of ["failed", "large", "back"]) await visit(rig, clientId);
    await rig.publish("failed", "x");
    await rig.nack("mqtt/failed", await rig.receive("mqtt/failed"), "no", "permanent");
    await rig.send("mqtt/large", numbered(STEP_ROWS + 1));
    await rig.advance(EXPIRY_MS);
    await rig.queue("mqtt/back");
    const names = async (): Promise<string[]> =>
      (
        await rig.database.read(({ db }) => db.selectFrom("queues").select("name").orderBy("name").execute())
      ).map(({ name }) => name);

    await outlive(rig);
    expect(await names()).toEqual(["mqtt/back", "mqtt/failed", "mqtt/large"]);

    await rig.advance(100 * DAY_MS, { stepMs: 20 * DAY_MS });
    expect(await names()).toEqual(["mqtt/back"]);
    expect(await rowsIn(rig, ["messages", "jobs", "mqttDeletedQueues"])).toEqual([0, 0, 0]);
  },
);
