import { randomUUID } from "node:crypto";
import {
  type AlertSettings,
  name as nameSchema,
  Refusal,
  type SnoozeRequest,
  type Webhook,
  type WebhookInput,
  type WebhookResult,
} from "@respool/contracts";
import { consoleAddress } from "../access/setup.ts";
import { type AuditedAction, recordAction } from "../audit/record-action.ts";
import { auditTarget } from "../failures/failure-record.ts";
import { publicId, storedId } from "../ids.ts";
import { type At, command, type PutOptions, query } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { accepted, alreadyExists, invalid, notFound, orRefusal } from "../refusal.ts";
import { DAY_MS, isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { type Alert, alertFor, type WebhookSettings } from "./alert.ts";
import { reportedAtFirst } from "./alert-rules.ts";
import { snoozedCauses, watch } from "./watch.ts";

const MOST_WEBHOOKS = 20;
const DEFAULT_SNOOZE_MS = 3_600_000;
const LONGEST_SNOOZE_DAYS = 30;

interface WebhookRecord extends Pick<Webhook, "name" | "waiting" | "givenUp" | "last"> {
  id: number;
  settings: WebhookSettings;
  snoozedUntil: number | null;
}

/** By name. */
async function webhooksOf(tx: Tx, { workspaceId }: At): Promise<WebhookRecord[]> {
  const rows = await tx.db
    .selectFrom("webhooks")
    .select(["id", "name", "settings", "snoozedUntil", "waiting", "givenUp", "last"])
    .where("workspaceId", "=", workspaceId)
    .orderBy("name")
    .execute();
  return rows.map((row) => ({
    ...row,
    settings: JSON.parse(row.settings),
    last: JSON.parse(row.last ?? "null"),
  }));
}

async function find(tx: Tx, at: At, name: string): Promise<WebhookRecord | Refusal> {
  return (await webhooksOf(tx, at)).find((webhook) => webhook.name === name) ?? notFound("webhook", name);
}

function view({ id: _, settings, snoozedUntil, ...plain }: WebhookRecord, now: number): Webhook {
  return {
    ...plain,
    host: new URL(settings.url).host,
    format: settings.format,
    kinds: settings.kinds,
    wording: settings.wording,
    snoozedUntil: (snoozedUntil ?? 0) > now ? isoTime(snoozedUntil) : null,
  };
}

async function audit(
  tx: Tx,
  { workspaceId, now }: At,
  actor: string,
  action: AuditedAction["action"],
  target: string,
): Promise<void> {
  await recordAction(tx, workspaceId, { actor, now }, { action, target, count: null });
}

async function retryNow(tx: Tx, webhookId: number, now: number): Promise<void> {
  await tx.db.updateTable("alerts").set({ dueAt: now }).where("webhookId", "=", webhookId).execute();
}

async function settings(tx: Tx, at: At): Promise<AlertSettings> {
  const snoozed = await snoozedCauses(tx, at.workspaceId, at.now);
  return {
    webhooks: (await webhooksOf(tx, at)).map((webhook) => view(webhook, at.now)),
    snoozedCauses: snoozed.map((one) => ({
      ...one,
      id: publicId("cause", one.id),
      until: isoTime(one.until),
    })),
  };
}

async function put(
  tx: Tx,
  at: At,
  givenName: string,
  input: WebhookInput,
  actor: string,
  { onlyIfNew = false }: PutOptions = {},
): Promise<{ created: boolean } | Refusal> {
  const name = orRefusal(() => parseInput(nameSchema, givenName, "name"));
  if (name instanceof Refusal) return name;
  const all = await webhooksOf(tx, at);
  const current = all.find((webhook) => webhook.name === name);
  if (current && onlyIfNew) return alreadyExists("webhook", name);
  if (!current && all.length >= MOST_WEBHOOKS)
    return new Refusal("invalid", `A workspace can have ${MOST_WEBHOOKS} webhooks. Delete one first.`);
  const url = input.url ?? current?.settings.url;
  if (url === undefined) return invalid("url", "is required");
  const wording = input.wording ?? current?.settings.wording ?? false;
  const next: WebhookSettings = { wording, url, format: input.format, kinds: [...new Set(input.kinds)] };
  const settings = JSON.stringify(next);
  if (settings === JSON.stringify(current?.settings)) return { created: false };
  const { workspaceId, now } = at;
  if (current) {
    // The last result says nothing about another address.
    await tx.update(
      "webhooks",
      current.id,
      url === current.settings.url ? { settings } : { settings, last: null },
    );
    await retryNow(tx, current.id, now);
  } else {
    await tx.flush();
    const told = JSON.stringify(reportedAtFirst(await watch(tx, workspaceId, now), now));
    const unused = { snoozedUntil: null, waiting: 0, givenUp: 0, last: null };
    await tx.sql.insertMany("webhooks", [
      { id: await tx.newId(), workspaceId, name, settings, told, ...unused },
    ]);
  }
  await audit(tx, at, actor, current ? "webhook.change" : "webhook.create", name);
  return { created: !current };
}

async function remove(tx: Tx, at: At, name: string, actor: string) {
  const webhook = await find(tx, at, name);
  if (webhook instanceof Refusal) return webhook;
  await tx.db.deleteFrom("alerts").where("webhookId", "=", webhook.id).execute();
  await tx.db.deleteFrom("webhooks").where("id", "=", webhook.id).execute();
  return audit(tx, at, actor, "webhook.delete", name);
}

/** What a test sends, and where. */
async function testAlert(
  tx: Tx,
  at: At,
  name: string,
  actor: string,
): Promise<{ webhookId: number; to: WebhookSettings; alert: Alert }> {
  const { id, settings } = accepted(await find(tx, at, name));
  const alert = alertFor(
    settings,
    {
      id: randomUUID(),
      at: isoTime(at.now),
      workspace: (await tx.workspaces.get(at.workspaceId)).name,
      type: "test",
      title: "Test alert",
      text: `${actor} is testing the webhook ${name}. Nothing is wrong.`,
      screen: "settings?tab=alerts",
      data: {},
    },
    await consoleAddress(tx),
  );
  return { webhookId: id, to: settings, alert };
}

/** A test that was delivered also ends the wait for the next retry. */
async function recordTest(
  tx: Tx,
  at: At,
  webhookId: number,
  result: WebhookResult,
  actor: string,
): Promise<void> {
  const webhook = (await webhooksOf(tx, at)).find(({ id }) => id === webhookId);
  if (!webhook) return;
  await tx.update("webhooks", webhookId, { last: JSON.stringify(result) });
  if (result.error === null) await retryNow(tx, webhookId, at.now);
  await audit(tx, at, actor, "webhook.test", webhook.name);
}

/** No request ends the snooze. */
function snoozeEnd(request: SnoozeRequest | null, now: number): number | null | Refusal {
  if (!request) return null;
  const until = request.until === undefined ? now + DEFAULT_SNOOZE_MS : Date.parse(request.until);
  if (until <= now || until > now + LONGEST_SNOOZE_DAYS * DAY_MS)
    return invalid("until", `must be within the next ${LONGEST_SNOOZE_DAYS} days`);
  return until;
}

async function snooze(tx: Tx, at: At, name: string, request: SnoozeRequest | null, actor: string) {
  const webhook = await find(tx, at, name);
  if (webhook instanceof Refusal) return webhook;
  const snoozedUntil = snoozeEnd(request, at.now);
  if (snoozedUntil instanceof Refusal) return snoozedUntil;
  await tx.update("webhooks", webhook.id, { snoozedUntil });
  return audit(tx, at, actor, request ? "webhook.snooze" : "webhook.wake", name);
}

async function snoozeCause(tx: Tx, at: At, id: string, request: SnoozeRequest | null, actor: string) {
  const until = snoozeEnd(request, at.now);
  if (until instanceof Refusal) return until;
  const cause = await tx.causes.find(storedId("cause", id));
  if (cause?.queue.workspace.id !== at.workspaceId) return notFound("cause", id);
  await tx.db
    .deleteFrom("causeSnoozes")
    .where((eb) => eb.or([eb("causeId", "=", cause.id), eb("until", "<=", at.now)]))
    .execute();
  if (until !== null) await tx.sql.insertMany("causeSnoozes", [{ causeId: cause.id, until }]);
  return audit(tx, at, actor, request ? "cause.snooze" : "cause.wake", auditTarget(cause));
}

export const alerts = {
  settings: query(settings),
  get: query(async (tx, at: At, name: string) => view(accepted(await find(tx, at, name)), at.now)),
  put: command(put),
  delete: command(remove),
  testAlert: query(testAlert),
  recordTest: command(recordTest),
  snooze: command(snooze),
  snoozeCause: command(snoozeCause),
};
