import { Refusal } from "@respool/contracts";
import type { MqttSessionRow } from "@respool/store";
import { type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { accepted } from "../refusal.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { forgetQueues } from "./deleted-queues.ts";
import { validateSessionCount } from "./session-limits.ts";
import { provideQueues, queueIdsOf } from "./session-queue-rows.ts";
import {
  entriesInDoubt,
  type Hold,
  type MqttSessionRecord,
  NO_PACKETS,
  type SentPacket,
  sessionDueAt,
  withoutMessage,
} from "./session-record.ts";
import type { Arrival, FoundSession, Seen, SessionStore } from "./session-store.ts";
import { withhold } from "./withhold.ts";

function toRecord({ dueAt: _dueAt, ...row }: MqttSessionRow): MqttSessionRecord {
  return {
    ...row,
    persistent: row.persistent === 1,
    will: JSON.parse(row.will),
    subscriptions: JSON.parse(row.subscriptions),
    packets: JSON.parse(row.packets),
  };
}

function toRow(session: MqttSessionRecord): MqttSessionRow {
  const dueAt = sessionDueAt(session);
  return {
    ...session,
    dueAt: dueAt === Infinity || session.holder !== null ? null : dueAt,
    persistent: session.persistent ? 1 : 0,
    will: JSON.stringify(session.will),
    subscriptions: JSON.stringify(session.subscriptions),
    packets: JSON.stringify(session.packets),
  };
}

function save(tx: Tx, session: MqttSessionRecord): Promise<void> {
  const { id, workspaceId: _workspaceId, clientId: _clientId, ...changed } = toRow(session);
  return tx.update("mqttSessions", id, changed);
}

/** Null if it has another holder, or has ended. */
async function held(tx: Tx, { id, holder }: Hold): Promise<MqttSessionRecord | null> {
  const row = await tx.db.selectFrom("mqttSessions").selectAll().where("id", "=", id).executeTakeFirst();
  return row?.holder === holder ? toRecord(row) : null;
}

function lost(): Refusal {
  return new Refusal("unavailable", "This node has lost the session. Connect again.");
}

async function byClientId(tx: Tx, workspaceId: number, clientId: string): Promise<MqttSessionRecord | null> {
  const row = await tx.db
    .selectFrom("mqttSessions")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("clientId", "=", clientId)
    .executeTakeFirst();
  return row ? toRecord(row) : null;
}

async function find(tx: Tx, workspaceId: number, clientId: string): Promise<FoundSession | null> {
  const session = await byClientId(tx, workspaceId, clientId);
  if (!session) return null;
  const { name } = await tx.workspaces.get(workspaceId);
  return { ...session, workspace: name, queueKeys: [...(await queueIdsOf(tx, session.id)).keys()] };
}

async function stillOpen(tx: Tx, sent: readonly SentPacket[]): Promise<SentPacket[]> {
  const entryIds = tx.sql.oneOf(
    sent.map(({ source }) => source).filter((source) => typeof source === "number"),
  );
  const rows = await tx.db.selectFrom("entries").select("id").where("id", "in", entryIds).execute();
  const present = new Set(rows.map(({ id }) => id));
  return sent.flatMap((packet) =>
    typeof packet.source === "number" && !present.has(packet.source) ? withoutMessage(packet) : packet,
  );
}

async function persistentIn(tx: Tx, workspaceId: number): Promise<number> {
  const { count } = await tx.db
    .selectFrom("mqttSessions")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("workspaceId", "=", workspaceId)
    .where("persistent", "=", 1)
    .executeTakeFirstOrThrow();
  return count;
}

async function arrive(tx: Tx, arrival: Arrival, expected: Seen | null): Promise<MqttSessionRecord | null> {
  if (!(await tx.isLive(arrival.holder))) throw lost();
  const known = await byClientId(tx, arrival.workspaceId, arrival.clientId);
  if (known?.holder || known?.id !== expected?.id || known?.leftAt !== expected?.leftAt) return null;
  if (known) {
    const packets = { ...known.packets, sent: await stillOpen(tx, known.packets.sent) };
    const resumed = { ...known, ...arrival, leftAt: null, packets };
    await save(tx, resumed);
    return resumed;
  }
  const persistent = arrival.expiryMs !== 0;
  if (persistent) accepted(validateSessionCount(await persistentIn(tx, arrival.workspaceId)));
  const session = {
    ...arrival,
    id: await tx.newId(),
    persistent,
    leftAt: null,
    subscriptions: [],
    packets: NO_PACKETS,
  };
  await tx.sql.insertMany("mqttSessions", [toRow(session)]);
  return session;
}

async function abandon(tx: Tx, session: MqttSessionRecord, now: number): Promise<void> {
  await withhold(tx, session, entriesInDoubt(session.packets.sent), now);
  await save(tx, { ...session, leftAt: session.leftAt ?? now, holder: null });
}

/** The connections of a node that is gone count as lost now, which starts their wills and their expiry. */
export async function leaveAllOf(tx: Tx, holder: string, now: number): Promise<Progress> {
  const rows = await tx.db
    .selectFrom("mqttSessions")
    .selectAll()
    .where("holder", "=", holder)
    .limit(STEP_ROWS)
    .execute();
  for (const row of rows) await abandon(tx, toRecord(row), now);
  return progressOver(rows);
}

export function sessionStore(database: CoreDatabase): SessionStore {
  const ifHeld = (hold: Hold, work: (tx: Tx, session: MqttSessionRecord) => Promise<void>): Promise<void> =>
    database.write(async (tx) => {
      const session = await held(tx, hold);
      if (session) await work(tx, session);
    });

  return {
    find: (workspaceId, clientId) => database.read((tx) => find(tx, workspaceId, clientId)),
    arrive: (arrival, expected) => database.write((tx) => arrive(tx, arrival, expected)),
    leave: (hold, last, now) =>
      ifHeld(hold, (tx, session) => save(tx, { ...session, ...last, leftAt: now, holder: null })),
    abandon: (hold, now) => ifHeld(hold, (tx, session) => abandon(tx, session, now)),
    withhold: (hold, expiryMs, entryIds, now) =>
      ifHeld(hold, (tx, session) => withhold(tx, { ...session, expiryMs }, entryIds, now)),
    savePackets: async ({ id, holder }, current) =>
      accepted(
        await database.write(async ({ db }) => {
          const { numUpdatedRows } = await db
            .updateTable("mqttSessions")
            .set({ packets: JSON.stringify(current()) })
            .where("id", "=", id)
            .where("holder", "=", holder)
            .executeTakeFirst();
          return numUpdatedRows > 0 ? undefined : lost();
        }),
      ),
    subscribe: async (hold, subscriptions, needs, now) =>
      accepted(
        await database.write(async (tx) => {
          const session = await held(tx, hold);
          if (!session) return lost();
          await tx.update("mqttSessions", session.id, { subscriptions: JSON.stringify(subscriptions) });
          return provideQueues(tx, session, needs, now);
        }),
      ),
    due: (now, limit) =>
      database.read((tx) =>
        tx.db
          .selectFrom("mqttSessions")
          .select(["workspaceId", "clientId"])
          .where("dueAt", "<=", now)
          .orderBy("dueAt")
          .limit(limit)
          .execute(),
      ),
    holdForWill: (seen, holder) =>
      database.write(async (tx) => {
        if (!(await tx.isLive(holder))) throw lost();
        const session = await held(tx, seen);
        if (!session?.will || session.leftAt !== seen.leftAt) return false;
        await save(tx, { ...session, holder });
        return true;
      }),
    forgetWill: (hold) => ifHeld(hold, (tx, session) => save(tx, { ...session, will: null, holder: null })),
    forgetQueues: (deletedBefore, now) => database.write((tx) => forgetQueues(tx, deletedBefore, now)),
    end: (seen, now) =>
      ifHeld(seen, async (tx, session) => {
        if (session.leftAt !== seen.leftAt) return;
        await provideQueues(tx, session, [], now);
        await tx.db.deleteFrom("mqttSessions").where("id", "=", session.id).execute();
      }),
  };
}
