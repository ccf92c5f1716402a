import { contract, refusedAs, withRig } from "@respool/testing/contract";
import { ACTOR, numbered, type Rig } from "@respool/testing/rig";
import { runStatement } from "@respool/testing/run-statement";
import { testOn } from "@respool/testing/stores";
import { sqlite } from "@respool/testing/test-engines";
// biome-ignore lint/style/noRestrictedImports: the faults are made in the driver.
import Sqlite, { type Database } from "better-sqlite3";
import { expect, vi } from "vitest";

/** SQLite is told that its disk is within the reserve. PostgreSQL raises its own error for each new body. */
async function fillDisk(rig: Rig): Promise<() => Promise<unknown>> {
  if ("folder" in rig.storage.place) {
    rig.storage.freeBytes = 1;
    return async () => Object.assign(rig.storage, { freeBytes: Infinity });
  }
  await runStatement(
    rig,
    `create function "noRoom"() returns trigger language plpgsql as 'begin raise disk_full; end'`,
  );
  await runStatement(
    rig,
    `create trigger "full" before insert on "messages" for each row execute function "noRoom"()`,
  );
  return () => runStatement(rig, `drop trigger "full" on "messages"`);
}

contract("G4: a full disk refuses publishes and says so, while all that makes room goes on", async (rig) => {
  await rig.log();
  await rig.queue("q");
  await rig.fail("q", ["replayed", "replayed too"], "one error");
  await rig.send("q", ["consumed", "discarded"]);
  const free = await fillDisk(rig);

  const [refused, received] = await Promise.allSettled([rig.send("q", ["refused"]), rig.receive("q", 1)]);
  expect(refused).toMatchObject({ reason: refusedAs("disk-full") });
  expect(await rig.broker.fault()).toMatch(/disk is (nearly )?full/);
  expect(received).toMatchObject({ value: [{ body: "consumed" }] });
  await rig.ack("q", received.status === "fulfilled" ? received.value : []);
  await rig.nack("q", await rig.receive("q"), "another error", "permanent");
  await rig.replay(await rig.cause());
  expect(await rig.drain("q")).toEqual(["replayed", "replayed too"]);
  expect(await rig.job(await rig.discard(await rig.cause()))).toMatchObject({ state: "done" });
  await rig.workspace.replayLog.trim({ all: true }, ACTOR);
  await rig.advance(1_000);
  expect([await rig.failures(), await rig.logged()]).toEqual([[], []]);
  expect(await rig.broker.fault()).not.toBeNull();

  await free();
  expect(await rig.broker.fault()).toBeNull();
  await rig.send("q", ["taken"]);
  expect(await rig.drain("q")).toEqual(["taken"]);
});

testOn("SQLite")("G2: when SQLite itself runs out of pages, consuming makes room again", async () =>
  withRig(await sqlite(), async (rig) => {
    const exec = vi.spyOn(Sqlite.prototype, "exec");
    await rig.queue("q");
    const connection = exec.mock.contexts[0] as Database;
    exec.mockRestore();
    const bodies = numbered(8).map((digit) => digit.repeat(100_000));
    await rig.send("q", bodies);
    // It cannot be set below the file's size.
    connection.pragma("max_page_count = 1");

    await expect(rig.send("q", bodies)).rejects.toMatchObject(refusedAs("disk-full", /nothing was changed/));
    expect(await rig.broker.fault()).toMatch(/disk is full/);
    expect(await rig.drain("q")).toEqual(bodies);
    expect(await rig.broker.fault()).toBeNull();
    await rig.send("q", bodies.slice(4));
    expect(await rig.drain("q")).toEqual(bodies.slice(4));
  }),
);
