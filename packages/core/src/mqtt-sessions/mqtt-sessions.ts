import { Refusal } from "@respool/contracts";
import { type MqttSessionRow, type Progress, progressOver, STEP_ROWS } from "@respool/store";
import { command, query } from "../operation.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { forgetSessionQueues } from "./deleted-queues.ts";
import { hasAllQueues, provideQueues, queueIdsOf, releaseQueues } from "./session-queues.ts";
import {
  entriesInDoubt,
  type MqttSessionRecord,
  type SentPacket,
  type SessionHold,
  type SessionPackets,
  type SessionSubscription,
  sessionDueAt,
  withoutMessage,
} from "./session-record.ts";
import { withhold } from "./withhold.ts";

/** For each workspace. */
export const MOST_SESSIONS = { persistent: 10_000 };

export type SessionName = Pick<MqttSessionRecord, "workspaceId" | "clientId">;

export interface FoundSession extends MqttSessionRecord {
  workspace: string;
  /** It has a subscription or a queue. */
  isSubscriber: boolean;
  hasAllQueues: boolean;
}

interface SessionArrival extends SessionName, Pick<MqttSessionRecord, "expiryMs" | "will"> {
  /** The node that has its connection. */
  holder: string;
}

/** A session as it was read. What is asked with this is not done if any node has taken it up since. */
type SessionVersion = Pick<MqttSessionRecord, "id" | "holder" | "leftAt">;

type LastState = Pick<MqttSessionRecord, "expiryMs" | "will" | "packets">;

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
async function held(tx: Tx, { id, holder }: SessionHold): Promise<MqttSessionRecord | null> {
  const row = await tx.db.selectFrom("mqttSessions").selectAll().where("id", "=", id).executeTakeFirst();
  return row?.holder === holder ? toRecord(row) : null;
}

function lost(): Refusal {
  return new Refusal("unavailable", "This node has lost the session. Connect again.");
}

async function byName(tx: Tx, { workspaceId, clientId }: SessionName): Promise<MqttSessionRecord | null> {
  const row = await tx.db
    .selectFrom("mqttSessions")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("clientId", "=", clientId)
    .executeTakeFirst();
  return row ? toRecord(row) : null;
}

async function find(tx: Tx, name: SessionName): Promise<FoundSession | null> {
  const session = await byName(tx, name);
  if (!session) return null;
  const queueIds = await queueIdsOf(tx, session.id);
  return {
    ...session,
    workspace: (await tx.workspaces.get(name.workspaceId)).name,
    isSubscriber: session.subscriptions.length + queueIds.size > 0,
    hasAllQueues: hasAllQueues(session, queueIds),
  };
}

/** Applies `withoutMessage` to each packet whose entry has gone. */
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

async function validateSessionCount(tx: Tx, workspaceId: number): Promise<Refusal | null> {
  const { count } = await tx.db
    .selectFrom("mqttSessions")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("workspaceId", "=", workspaceId)
    .where("persistent", "=", 1)
    .executeTakeFirstOrThrow();
  if (count < MOST_SESSIONS.persistent) return null;
  return new Refusal(
    "spool-full",
    `A workspace keeps at most ${MOST_SESSIONS.persistent} persistent sessions. Connect without one, or end one by connecting with its client id and a clean start.`,
  );
}

/** Resumes the session, or starts one. Null if another node has it, or it is not as `expected`. */
async function arrive(
  tx: Tx,
  arrival: SessionArrival,
  expected: SessionVersion | null,
): Promise<MqttSessionRecord | null | Refusal> {
  if (!(await tx.isLive(arrival.holder))) return lost();
  const known = await byName(tx, arrival);
  if (known?.holder || known?.id !== expected?.id || known?.leftAt !== expected?.leftAt) return null;
  if (known) {
    const packets = { ...known.packets, sent: await stillOpen(tx, known.packets.sent) };
    const resumed = { ...known, ...arrival, leftAt: null, packets };
    await save(tx, resumed);
    return resumed;
  }
  const persistent = arrival.expiryMs !== 0;
  const refusal = persistent && (await validateSessionCount(tx, arrival.workspaceId));
  if (refusal) return refusal;
  const session = {
    ...arrival,
    id: await tx.newId(),
    persistent,
    leftAt: null,
    subscriptions: [],
    packets: { sent: [], received: [], lastSerial: 0, retainedOwed: [] },
  };
  await tx.sql.insertMany("mqttSessions", [toRow(session)]);
  return session;
}

/** Has it leave as it was last saved, and withholds what is in doubt. */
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

/** By holder and session, the saves whose transaction has not begun. */
const pendingSaves = new Map<string, { packets: SessionPackets; saved: Promise<boolean> }>();

/** Commits no later than any command after it. A newer state replaces one that still waits, so a commit writes only one. */
async function savePackets(
  database: CoreDatabase,
  { id, holder }: SessionHold,
  packets: SessionPackets,
): Promise<void> {
  const key = `${holder} ${id}`;
  const seal = (): void => {
    if (pendingSaves.get(key) === pending) pendingSaves.delete(key);
  };
  const write = async ({ db }: Tx): Promise<boolean> => {
    seal();
    const { numUpdatedRows } = await db
      .updateTable("mqttSessions")
      .set({ packets: JSON.stringify(pending.packets) })
      .where("id", "=", id)
      .where("holder", "=", holder)
      .executeTakeFirst();
    return numUpdatedRows > 0;
  };
  const pending = pendingSaves.get(key) ?? { packets, saved: database.write(write).finally(seal) };
  pending.packets = packets;
  pendingSaves.set(key, pending);
  if (!(await pending.saved)) throw lost();
}

/** What is stored of MQTT's sessions. `protocols` decides when each of these is due. */
export const mqttSessions = {
  find: query(find),
  arrive: command(arrive),
  savePackets,

  /** Returns the names of its queues by key. It keeps those of `leftGroups`, where messages are still under way. */
  subscribe: command(
    async (
      tx,
      hold: SessionHold,
      subscriptions: SessionSubscription[],
      leftGroups: string[],
      now: number,
    ) => {
      const session = await held(tx, hold);
      if (!session) return lost();
      await tx.update("mqttSessions", session.id, { subscriptions: JSON.stringify(subscriptions) });
      return provideQueues(tx, session, [...subscriptions.map(({ filter }) => filter), ...leftGroups], now);
    },
  ),

  withhold: command(
    async (tx, hold: SessionHold, expiryMs: number | null, entryIds: number[], now: number) => {
      const session = await held(tx, hold);
      if (session) await withhold(tx, { ...session, expiryMs }, entryIds, now);
    },
  ),

  leave: command(async (tx, hold: SessionHold, last: LastState, now: number) => {
    const session = await held(tx, hold);
    if (session) await save(tx, { ...session, ...last, leftAt: now, holder: null });
  }),

  abandon: command(async (tx, hold: SessionHold, now: number) => {
    const session = await held(tx, hold);
    if (session) await abandon(tx, session, now);
  }),

  /** Some of those whose `sessionDueAt` has come. */
  due: query(
    ({ db }, now: number, limit: number): Promise<SessionName[]> =>
      db
        .selectFrom("mqttSessions")
        .select(["workspaceId", "clientId"])
        .where("dueAt", "<=", now)
        .orderBy("dueAt")
        .limit(limit)
        .execute(),
  ),

  /** Has one node alone publish its will. `forgetWill`, `end` or `abandon` ends the hold. False if it is too late. */
  holdForWill: command(async (tx, seen: SessionVersion, holder: string) => {
    if (!(await tx.isLive(holder))) return lost();
    const session = await held(tx, seen);
    if (!session?.will || session.leftAt !== seen.leftAt) return false;
    await save(tx, { ...session, holder });
    return true;
  }),

  forgetWill: command(async (tx, hold: SessionHold) => {
    const session = await held(tx, hold);
    if (session) await save(tx, { ...session, will: null, holder: null });
  }),

  /** Deletes it, and the queues that only it needs. */
  end: command(async (tx, seen: SessionVersion, now: number) => {
    const session = await held(tx, seen);
    if (!session || session.leftAt !== seen.leftAt) return;
    await releaseQueues(tx, session.id, now);
    await tx.db.deleteFrom("mqttSessions").where("id", "=", session.id).execute();
  }),

  forgetQueues: command(forgetSessionQueues),
};
