import { MB } from "@respool/contracts";
import { withRig } from "@respool/testing/contract";
import { expectDiskToShrinkTo } from "@respool/testing/disk-space";
import { ACTOR } from "@respool/testing/rig";
import { postgres } from "@respool/testing/test-engines";
import pg from "pg";
import { expect, test } from "vitest";

test("G10: space that an older transaction holds, as a dump's does, comes back after it", async () => {
  const storage = await postgres();
  await withRig(storage, async (rig) => {
    await rig.queue("q");
    await rig.send("q", Array(1_000).fill("x".repeat(10_000)));
    const reader = new pg.Client(storage.place.url);
    await reader.connect();
    try {
      await reader.query("begin isolation level repeatable read; select 1");
      await rig.workspace.messages.purge("q", undefined, ACTOR);
      await rig.advance(5_000, { stepMs: 1_000 });
      expect(await storage.bytesOnDisk()).toBeGreaterThan(10 * MB);
    } finally {
      await reader.end();
    }
    await expectDiskToShrinkTo(rig, 2 * MB);
  });
});

test("G10: a transaction in another database delays the space of deleted bodies, and causes no fault", async () => {
  const storage = await postgres();
  await withRig(storage, async (rig) => {
    await rig.queue("q");
    await rig.send("q", Array(1_000).fill("x".repeat(10_000)));
    const elsewhere = new pg.Client(`${process.env.RESPOOL_TEST_POSTGRES}postgres`);
    const reader = new pg.Client(storage.place.url);
    await Promise.all([elsewhere.connect(), reader.connect()]);
    try {
      await elsewhere.query("begin; select pg_current_xact_id()");
      await rig.job(await rig.workspace.messages.purge("q", undefined, ACTOR));
      const [bodies] = await storage.query(
        "select reltoastrelid::regclass::text as name from pg_class where oid = 'messages'::regclass",
      );
      await storage.query(`vacuum ${bodies.name}`);
      // Its snapshot takes in the other database's transaction, so the deleted rows count as needed again.
      await reader.query("begin isolation level repeatable read; select 1");
      await rig.advance(5_000, { stepMs: 1_000 });
      expect(rig.faults).toEqual([]);
    } finally {
      await Promise.all([elsewhere.end(), reader.end()]);
    }
    await expectDiskToShrinkTo(rig, 2 * MB);
  });
});

test("G10: space before an old message is used again, and comes back when that message goes", async () => {
  const storage = await postgres();
  await withRig(storage, async (rig) => {
    const bodies = Array(2_000).fill("x".repeat(10_000));
    await rig.queue("old");
    await rig.queue("big");
    await rig.send("old", ["first"]);
    await rig.send("big", bodies);
    await rig.send("old", ["last"]);
    const full = await storage.bytesOnDisk();
    expect(full).toBeGreaterThan(20 * MB);

    await rig.job(await rig.workspace.messages.purge("big", undefined, ACTOR));
    const vacuumedSincePurge = async (): Promise<boolean> => {
      await rig.advance(1_000);
      const [messages] = await storage.query(
        "select reltuples = 2 and relallvisible >= relpages - 2 as done from pg_class where oid = 'messages'::regclass",
      );
      return messages.done;
    };
    await expect.poll(vacuumedSincePurge, { timeout: 20_000 }).toBe(true);
    await expectDiskToShrinkTo(rig, 0.75 * full);
    await rig.send("big", bodies);
    expect(await storage.bytesOnDisk()).toBeLessThan(full + 2 * MB);

    await rig.job(await rig.workspace.messages.purge("big", undefined, ACTOR));
    expect(await rig.drain("old")).toEqual(["first", "last"]);
    await expectDiskToShrinkTo(rig, 2 * MB);
  });
}, 60_000);
