import { isDeepStrictEqual } from "node:util";
import {
  isOtherAddress,
  MOVED_SECRET,
  name as nameSchema,
  type Page,
  Refusal,
  type Source,
  type SourceInput,
} from "@respool/contracts";
import { recordAction } from "../audit/record-action.ts";
import { type At, command, type PutOptions, query } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { alreadyExists, invalid, notFound, orRefusal, unusableUrl } from "../refusal.ts";
import { DAY_MS, isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import type { SourceSettings } from "./source-connector.ts";
import { readSources, type SourceRecord, watchMsOf } from "./source-record.ts";

const MOST_SOURCES = 100;

function sourceView(source: SourceRecord): Source {
  const { name, settings, status, taken, lastTakenAt, cameBackLate } = source;
  const { password, ...visible } = settings;
  return {
    name,
    ...visible,
    hasPassword: password !== null,
    status: { ...status, since: isoTime(status.since) },
    taken,
    lastTakenAt: isoTime(lastTakenAt),
    watchNowMs: watchMsOf(source),
    cameBackLate,
  };
}

function settingsFrom(input: SourceInput, current: SourceSettings | undefined): SourceSettings | Refusal {
  const { type, url, username, queue, errorHeader, originHeader, draining, watchMs, keepSentDays } = input;
  if (input.password === undefined && current?.password && isOtherAddress(current.url, url))
    return invalid("password", MOVED_SECRET);
  const { password = current?.password ?? null } = input;
  return { type, url, username, password, queue, errorHeader, originHeader, draining, watchMs, keepSentDays };
}

/** `urlFault` is why its URL cannot be used, which only the runtime can tell. */
function validateSource(name: string, urlFault: string | null): Refusal | null {
  const valid = orRefusal(() => parseInput(nameSchema, name, "name"));
  if (valid instanceof Refusal) return valid;
  return urlFault ? unusableUrl("url", urlFault) : null;
}

async function sourceByName(tx: Tx, workspaceId: number, name: string): Promise<SourceRecord | undefined> {
  return (await readSources(tx, { workspaceId })).find((source) => source.name === name);
}

async function keepLonger(tx: Tx, workspaceId: number, source: string, days: number): Promise<void> {
  if (days === 0) return;
  await tx.db
    .updateTable("sent")
    .set((eb) => ({ dueAt: eb("dueAt", "+", Math.round(days * DAY_MS)) }))
    .where("messageId", "is not", null)
    .where((eb) => eb.and({ workspaceId, source, watched: 0 }))
    .execute();
}

async function put(
  tx: Tx,
  { workspaceId, now }: At,
  name: string,
  input: SourceInput,
  actor: string,
  urlFault: string | null,
  { onlyIfNew }: PutOptions = {},
): Promise<{ created: boolean } | Refusal> {
  const refusal = validateSource(name, urlFault);
  if (refusal) return refusal;
  const all = await readSources(tx, { workspaceId });
  const current = all.find((source) => source.name === name);
  if (current && onlyIfNew) return alreadyExists("source", name);
  if (!current && all.length >= MOST_SOURCES)
    return new Refusal("invalid", `A workspace can have ${MOST_SOURCES} sources. Detach one first.`);
  const next = settingsFrom(input, current?.settings);
  if (next instanceof Refusal) return next;
  if (isDeepStrictEqual(next, current?.settings)) return { created: false };
  const columns = {
    settings: JSON.stringify(next),
    status: JSON.stringify({ state: next.draining ? "connecting" : "off", error: null, since: now }),
    slowestReturnMs: current?.settings.watchMs === next.watchMs ? current.slowestReturnMs : 0,
  };
  const unused = { taken: 0, origins: 0, lastTakenAt: null, cameBackLate: 0 };
  if (current) await keepLonger(tx, workspaceId, name, next.keepSentDays - current.settings.keepSentDays);
  if (current) await tx.update("sources", current.id, columns);
  else
    await tx.sql.insertMany("sources", [{ id: await tx.newId(), workspaceId, name, ...columns, ...unused }]);
  (await tx.workspaces.get(workspaceId)).settingsVersion += 1;
  await recordAction(
    tx,
    workspaceId,
    { actor, now },
    {
      action: current ? "source.change" : "source.create",
      target: name,
      count: null,
    },
  );
  return { created: !current };
}

export const sources = {
  list: query(
    async (tx, { workspaceId }: At): Promise<Page<Source>> => ({
      items: (await readSources(tx, { workspaceId })).map(sourceView),
      nextCursor: null,
    }),
  ),

  get: query(async (tx, { workspaceId }: At, name: string): Promise<Source> => {
    const source = await sourceByName(tx, workspaceId, name);
    if (!source) throw notFound("source", name);
    return sourceView(source);
  }),

  put: command(put),

  delete: command(
    async (tx, { workspaceId, now }: At, name: string, actor: string): Promise<Refusal | undefined> => {
      const source = await sourceByName(tx, workspaceId, name);
      if (!source) return notFound("source", name);
      await tx.deleteRows("sources", [source]);
      (await tx.workspaces.get(workspaceId)).settingsVersion += 1;
      await recordAction(
        tx,
        workspaceId,
        { actor, now },
        { action: "source.delete", target: name, count: null },
      );
      return undefined;
    },
  ),

  /**
   * Records a test, even one that is then refused the saved password, and gives the settings to try.
   * The source need not exist. If it does, it supplies a password that is omitted.
   */
  beginTest: command(
    async (
      tx,
      { workspaceId, now }: At,
      name: string,
      input: SourceInput,
      actor: string,
      urlFault: string | null,
    ) => {
      const refusal = validateSource(name, urlFault);
      if (refusal) return refusal;
      const saved = await sourceByName(tx, workspaceId, name);
      await recordAction(
        tx,
        workspaceId,
        { actor, now },
        { action: "source.test", target: name, count: null },
      );
      return settingsFrom(input, saved?.settings);
    },
  ),
};
