import { withRig } from "@respool/testing/contract";
import { numbered } from "@respool/testing/rig";
import { postgres } from "@respool/testing/test-engines";
import { expect, test } from "vitest";
import { MOST_DEAD_ENTRIES } from "./entry-vacuum.ts";

test("a node vacuums the entries once it has left many dead, and no other table", async () => {
  const storage = await postgres();
  const vacuumed = () =>
    storage.query(
      "select relname from pg_stat_user_tables where vacuum_count > 0 and schemaname = current_schema()",
    );
  await withRig(storage, async (rig) => {
    await rig.queue("q");
    await rig.send("q", numbered(5_000));
    const rewriteAll = async (times) => {
      for (let done = 0; done < times; done += 1)
        await rig.database.write(({ db }) => db.updateTable("entries").set({ attempts: 0 }).execute());
      await rig.advance(1_000);
    };

    await rewriteAll(MOST_DEAD_ENTRIES / 5_000 - 1);
    expect(await vacuumed()).toEqual([]);

    await rewriteAll(2);
    await expect.poll(vacuumed).toEqual([{ relname: "entries" }]);
  });
});
