import { Refusal, type SelectionReplayRequest, type SelectionResult } from "@respool/contracts";
import { recordAction } from "../audit/record-action.ts";
import { validateReplayAllowed } from "../failures/replay-rules.ts";
import { groupBy } from "../group-by.ts";
import { storedId } from "../ids.ts";
import { queueOrNone } from "../jobs/read-jobs.ts";
import { type At, command, type Operation, query } from "../operation.ts";
import { findQueue } from "../queues/find-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { accepted } from "../refusal.ts";
import { readMessages } from "../spool/stored-messages.ts";
import type { Tx } from "../tx.ts";
import { deleteParked, type Parked, type ParkingLot, type Replaying, replayParked } from "./parking-lot.ts";

// What an operator does with parked messages that are named by their ids.

type Skipped = Map<number, SelectionResult["skipped"][number]["code"]>;

export async function findParked<Row extends Parked>(
  tx: Tx,
  lot: ParkingLot<Row>,
  workspaceId: number,
  id: string,
): Promise<Row | Refusal> {
  const [row] = await lot.byId(tx, workspaceId, [storedId(lot.idKind, id)]);
  return row ?? lot.notFound(id);
}

export async function bodyOf(tx: Tx, copy: { messageId: number }): Promise<Buffer> {
  return (await readMessages(tx, [copy]))(copy).body;
}

/** The queue that a request names. Null is each message's own. */
export async function replayTarget(
  tx: Tx,
  workspaceId: number,
  { toQueue }: { toQueue?: string },
): Promise<QueueRecord | null | Refusal> {
  return toQueue === undefined ? null : findQueue(tx, workspaceId, toQueue);
}

/** Hands `work` the rows that are there, and counts all that it does not put among the skipped as done. */
async function onSelection<Row extends Parked>(
  tx: Tx,
  lot: ParkingLot<Row>,
  { workspaceId, ids }: { workspaceId: number; ids: readonly string[] },
  work: (rows: Row[], skipped: Skipped) => Promise<void>,
): Promise<SelectionResult> {
  const stored = new Map(ids.map((id) => [id, storedId(lot.idKind, id)]));
  const rows = await lot.byId(tx, workspaceId, [...stored.values()]);
  const codes: Skipped = new Map([...stored.values()].map((id) => [id, "not-found"]));
  for (const { id } of rows) codes.delete(id);
  await work(rows, codes);
  const skipped = [...stored].flatMap(([id, rowId]) => {
    const code = codes.get(rowId);
    return code ? [{ id, code }] : [];
  });
  return { done: stored.size - skipped.length, skipped };
}

export function readBody<Row extends Parked>(lot: ParkingLot<Row>): Operation<[At, id: string], Buffer> {
  return query(async (tx, { workspaceId }, id) =>
    bodyOf(tx, accepted(await findParked(tx, lot, workspaceId, id))),
  );
}

export function replaySelection<Row extends Parked>(
  lot: ParkingLot<Row>,
): Operation<[At, SelectionReplayRequest & Pick<Replaying, "newKeys">, actor: string], SelectionResult> {
  return command(async (tx, { workspaceId, now }, request, actor) => {
    const toQueue = await replayTarget(tx, workspaceId, request);
    if (toQueue instanceof Refusal) return toQueue;
    const refusal = validateReplayAllowed(await tx.workspaces.get(workspaceId));
    if (refusal) return refusal;
    const replay = { actor, now, newKeys: request.newKeys, probe: lot.probes };
    return onSelection(tx, lot, { workspaceId, ids: request.ids }, async (rows, skipped) => {
      for (const [queueId, own] of groupBy(rows, (row) => toQueue?.id ?? row.queueId)) {
        const target = await queueOrNone(tx, queueId);
        const gate = lot.gate(target, request.deliverStale, now);
        const going: Row[] = [];
        for (const row of own) {
          const why = gate(row, await queueOrNone(tx, row.queueId));
          if (why) skipped.set(row.id, why);
          else going.push(row);
        }
        if (!target || going.length === 0) continue;
        await replayParked(tx, lot, going, target, replay);
        await recordAction(tx, workspaceId, replay, {
          action: lot.replayAction,
          target: target.name,
          count: going.length,
        });
      }
    });
  });
}

export function discardSelection<Row extends Parked>(
  lot: ParkingLot<Row>,
): Operation<[At, ids: string[], actor: string], SelectionResult> {
  return command((tx, at, ids, actor) => {
    const { workspaceId, now } = at;
    return onSelection(tx, lot, { workspaceId, ids }, async (rows) => {
      for (const [queueId, own] of groupBy(rows, (row) => row.queueId)) {
        await deleteParked(tx, lot, own, { event: "removed", why: "discarded", by: actor }, at);
        const target = (await queueOrNone(tx, queueId))?.name ?? "Slow subscribers";
        await recordAction(
          tx,
          workspaceId,
          { actor, now },
          { action: `${lot.name}.discard`, target, count: own.length },
        );
      }
    });
  });
}
