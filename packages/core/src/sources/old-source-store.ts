import { isDeepStrictEqual } from "node:util";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import { DAY_MS } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { roomForLetters } from "./room.ts";
import { sendAgain, startSendingAgain } from "./send-again.ts";
import { endWatches, noteHindrance, watchedOrigins } from "./sent.ts";
import { discardSent, forgetSent, listSent, sentBody } from "./sent-copies.ts";
import { readSources } from "./source-rows.ts";
import type { SourceStatus, SourceStore } from "./source-store.ts";
import { takeLetters } from "./take-letters.ts";

async function keepLonger(tx: Tx, workspaceId: number, source: string, days: number): Promise<void> {
  if (days === 0) return;
  await tx.db
    .updateTable("sent")
    .set((eb) => ({ dueAt: eb("dueAt", "+", Math.round(days * DAY_MS)) }))
    .where("messageId", "is not", null)
    .where((eb) => eb.and({ workspaceId, source, watched: 0 }))
    .execute();
}

async function save(
  tx: Tx,
  ...[workspaceId, name, change, act]: Parameters<SourceStore["save"]>
): Promise<{ created: boolean }> {
  const all = await readSources(tx, { workspaceId });
  const current = all.find((source) => source.name === name);
  const next = change(current?.settings ?? null, all.length);
  if (isDeepStrictEqual(next, current?.settings)) return { created: false };
  const columns = {
    settings: JSON.stringify(next),
    status: JSON.stringify({ state: next.draining ? "connecting" : "off", error: null, since: act.now }),
    slowestReturnMs: current?.settings.watchMs === next.watchMs ? current.slowestReturnMs : 0,
  };
  const unused = { taken: 0, origins: 0, lastTakenAt: null, cameBackLate: 0 };
  if (current) await keepLonger(tx, workspaceId, name, next.keepSentDays - current.settings.keepSentDays);
  if (current) await tx.update("sources", current.id, columns);
  else
    await tx.sql.insertMany("sources", [{ id: await tx.newId(), workspaceId, name, ...columns, ...unused }]);
  (await tx.workspaces.get(workspaceId)).settingsVersion += 1;
  await record(tx, workspaceId, act, {
    action: current ? "source.change" : "source.create",
    target: name,
    count: null,
  });
  return { created: !current };
}

async function remove(tx: Tx, id: number, act: Act): Promise<void> {
  const [source] = await readSources(tx, { id });
  if (!source) return;
  await tx.deleteRows("sources", [source]);
  (await tx.workspaces.get(source.workspaceId)).settingsVersion += 1;
  await record(tx, source.workspaceId, act, { action: "source.delete", target: source.name, count: null });
}

async function setStatus(tx: Tx, id: number, status: SourceStatus, now: number): Promise<void> {
  const [source] = await readSources(tx, { id });
  if (!source?.settings.draining) return;
  // A node that is starting knows nothing yet that the others do not.
  if (status.state === "connecting" && source.status.state === "down") return;
  const since = source.status.state === status.state ? source.status.since : now;
  await tx.update("sources", id, { status: JSON.stringify({ ...status, since }) });
  tx.changed(source.workspaceId, "sources");
}

export function sourceStore(database: CoreDatabase): SourceStore {
  return {
    all: (workspaceId) =>
      database.read((tx) => readSources(tx, workspaceId === undefined ? {} : { workspaceId })),
    save: (...request) => database.write((tx) => save(tx, ...request)),
    delete: (id, act) => database.write((tx) => remove(tx, id, act)),
    setStatus: (id, status, now) => database.write((tx) => setStatus(tx, id, status, now)),
    // A write, as the engine measures the disk once in each.
    room: (id, wanted) => database.write((tx) => roomForLetters(tx, database.engine, id, wanted)),
    take: (...request) => database.write((tx) => takeLetters(tx, database.engine, ...request)),
    watched: () => database.read(watchedOrigins),
    noteHindrance: (...request) => database.write((tx) => noteHindrance(tx, ...request)),
    endWatches: (...request) => database.write((tx) => endWatches(tx, ...request)),
    forgetSent: (now) => database.write((tx) => forgetSent(tx, now)),
    listSent: (...request) => database.read((tx) => listSent(tx, ...request)),
    sentBody: (...request) => database.read((tx) => sentBody(tx, ...request)),
    sendAgain: (...request) => database.write((tx) => sendAgain(tx, ...request)),
    startSendingAgain: (...request) => database.write((tx) => startSendingAgain(tx, ...request)),
    discardSent: (...request) => database.write((tx) => discardSent(tx, ...request)),
  };
}
