import { OVERFLOW_WHYS } from "@respool/contracts";
import { IDLE, type Progress, STEP_ROWS, withinBytes } from "@respool/store";
import { recordPolicy } from "../audit/record.ts";
import { readHeads, readMessages } from "../spool/stored-messages.ts";
import { DAY_MS } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { startBringBack } from "./bring-back.ts";
import { startDiscard, startResubmit } from "./bulk-actions.ts";
import { keepSpilled } from "./keep-spilled.ts";
import type { OverflowStore } from "./overflow-store.ts";
import { asRows, census, overflowBetween, overflowById, overflowIn, scopeOf } from "./read-overflow.ts";
import { discardSelection, resubmitSelection } from "./selection-actions.ts";
import { deleteOverflow } from "./take-overflow.ts";

async function retain(tx: Tx, now: number): Promise<Progress> {
  const rows = await tx.db.selectFrom("workspaces").selectAll().where("overflow", ">", 0).execute();
  for (const workspace of await tx.workspaces.adoptAll(rows)) {
    const cutOff = now - workspace.settings.overflow.days * DAY_MS;
    for (const why of OVERFLOW_WHYS) {
      if (why === "failure-retention") continue;
      const first = overflowIn(tx, { workspaceId: workspace.id, queueId: null, why })
        .selectAll()
        .orderBy("mark");
      if (((await first.limit(1).executeTakeFirst())?.at ?? Infinity) > cutOff) continue;
      const old = (await first.limit(STEP_ROWS).execute()).filter(({ at }) => at <= cutOff);
      await deleteOverflow(tx, workspace, old, { event: "removed", why: "retention" }, now);
      await recordPolicy(tx, workspace.id, now, {
        action: "overflow.delete-old",
        target: "Overflow",
        count: old.length,
      });
      return { done: old.length, more: true };
    }
  }
  return IDLE;
}

export function overflowStore(database: CoreDatabase): OverflowStore {
  return {
    list: (workspaceId, filter, beforeMark, limit) =>
      database.read(async (tx) => {
        const newest = overflowIn(tx, await scopeOf(tx, workspaceId, filter))
          .selectAll()
          .where("mark", "<", beforeMark ?? Number.MAX_SAFE_INTEGER)
          .orderBy("mark", "desc");
        return asRows(tx, await newest.limit(limit).execute(), readHeads);
      }),
    listWhole: (workspaceId, filter, range) =>
      database.read(async (tx) => {
        const records = await overflowBetween(tx, await scopeOf(tx, workspaceId, filter), range);
        return asRows(tx, withinBytes(records, range.maxBytes), readMessages);
      }),
    census: (workspaceId) => database.read((tx) => census(tx, workspaceId)),
    find: (workspaceId, id) =>
      database.read(
        async (tx) => (await asRows(tx, await overflowById(tx, workspaceId, [id]), readHeads))[0] ?? null,
      ),
    body: (workspaceId, id) =>
      database.read(async (tx) => {
        const [found] = await asRows(tx, await overflowById(tx, workspaceId, [id]), readMessages);
        return found?.message.body ?? null;
      }),

    resubmitSelection: (...request) => database.write((tx) => resubmitSelection(tx, ...request)),
    discardSelection: (...request) => database.write((tx) => discardSelection(tx, ...request)),
    startResubmit: (...request) => database.write((tx) => startResubmit(tx, ...request)),
    startDiscard: (...request) => database.write((tx) => startDiscard(tx, ...request)),
    startBringBack: (...request) => database.write((tx) => startBringBack(tx, ...request)),

    keep: (workspaceId, spilled, now) =>
      database.write((tx) => keepSpilled(tx, database.engine, workspaceId, spilled, now)),
    retain: (now) => database.write((tx) => retain(tx, now)),
  };
}
