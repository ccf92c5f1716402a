import { randomUUID } from "node:crypto";
import type { WebhookRow } from "@respool/store";
import { consoleAddress } from "../access/setup.ts";
import type { OutputAnswer } from "../delivery/output.ts";
import { command } from "../operation.ts";
import { isoTime } from "../time.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { type Alert, alertFor, type Finding, type RaisedAlert, type WebhookSettings } from "./alert.ts";
import {
  ALERT_LEASE_MS,
  alertRetryMs,
  findAlerts,
  MOST_WAITING_ALERTS,
  type Watched,
} from "./alert-rules.ts";
import { watch } from "./watch.ts";

interface ClaimedAlert {
  id: number;
  /** With this one. It tells a claim from a later one. */
  attempts: number;
  to: WebhookSettings;
  alert: Alert;
}

interface Update {
  webhook: WebhookRow;
  told: string;
  findings: Finding[];
}

function awake(tx: Tx, now: number) {
  return tx.db
    .selectFrom("webhooks")
    .where((eb) => eb.or([eb("snoozedUntil", "is", null), eb("snoozedUntil", "<=", now)]));
}

async function findUpdates(tx: Tx, now: number): Promise<Update[]> {
  const webhooks = await awake(tx, now).selectAll().where("waiting", "<", MOST_WAITING_ALERTS).execute();
  const byWorkspace = new Map<number, Watched>();
  const updates: Update[] = [];
  for (const webhook of webhooks) {
    const watched = byWorkspace.get(webhook.workspaceId) ?? (await watch(tx, webhook.workspaceId, now));
    byWorkspace.set(webhook.workspaceId, watched);
    const found = findAlerts(JSON.parse(webhook.told), watched, JSON.parse(webhook.settings).kinds, now);
    const told = JSON.stringify(found.reported);
    if (told !== webhook.told) updates.push({ webhook, told, findings: found.findings });
  }
  return updates;
}

/** Stores the alerts that each webhook has yet to get, and says how many that made. */
async function raise(tx: Tx, now: number): Promise<number> {
  await tx.flush();
  let raised = 0;
  for (const { webhook, told, findings } of await findUpdates(tx, now)) {
    await tx.update("webhooks", webhook.id, { told, waiting: webhook.waiting + findings.length });
    const { name: workspace } = await tx.workspaces.get(webhook.workspaceId);
    for (const finding of findings) {
      const alert: RaisedAlert = { id: randomUUID(), at: isoTime(now), workspace, ...finding };
      const row = { id: await tx.newId(), webhookId: webhook.id, attempts: 0, dueAt: now, leasedUntil: 0 };
      await tx.sql.insertMany("alerts", [{ ...row, alert: JSON.stringify(alert) }]);
    }
    raised += findings.length;
  }
  return raised;
}

async function findDue(tx: Tx, now: number): Promise<ClaimedAlert[]> {
  const due: ClaimedAlert[] = [];
  for (const { id, settings } of await awake(tx, now)
    .select(["id", "settings"])
    .where("waiting", ">", 0)
    .execute()) {
    const first = await tx.db
      .selectFrom("alerts")
      .selectAll()
      .where("webhookId", "=", id)
      .orderBy("id")
      .limit(1)
      .executeTakeFirstOrThrow();
    if (Math.max(first.dueAt, first.leasedUntil) > now) continue;
    const to = JSON.parse(settings);
    const alert = alertFor(to, JSON.parse(first.alert), await consoleAddress(tx));
    due.push({ id: first.id, attempts: first.attempts + 1, to, alert });
  }
  return due;
}

/** Leases each webhook's oldest alert, if that is due, so that a recovery never overtakes its outage. */
async function claim(tx: Tx, now: number): Promise<ClaimedAlert[]> {
  const due = await findDue(tx, now);
  for (const { id, attempts } of due)
    await tx.update("alerts", id, { attempts, leasedUntil: now + ALERT_LEASE_MS });
  return due;
}

async function settle(tx: Tx, now: number, claimed: ClaimedAlert, answer: OutputAnswer): Promise<void> {
  const webhook = await tx.db
    .selectFrom("alerts")
    .innerJoin("webhooks", "webhooks.id", "alerts.webhookId")
    .select(["webhooks.id", "workspaceId", "waiting", "givenUp"])
    .where("alerts.id", "=", claimed.id)
    .where("attempts", "=", claimed.attempts)
    .executeTakeFirst();
  // The webhook was deleted, or the lease ran out and another node has the alert.
  if (!webhook) return;
  const error = "error" in answer ? answer.error : null;
  const last = JSON.stringify({ at: isoTime(now), title: claimed.alert.title, error });
  const retryMs = alertRetryMs(answer, claimed.attempts);
  if (retryMs === null) {
    await tx.db.deleteFrom("alerts").where("id", "=", claimed.id).execute();
    const givenUp = webhook.givenUp + (error === null ? 0 : 1);
    await tx.update("webhooks", webhook.id, { last, waiting: webhook.waiting - 1, givenUp });
  } else {
    await tx.update("alerts", claimed.id, { dueAt: now + retryMs, leasedUntil: 0 });
    await tx.update("webhooks", webhook.id, { last });
  }
  tx.changed(webhook.workspaceId, "alerts");
}

/** `raise` and `claim` read first: there is mostly nothing to do, and a write would hold up the messages' commit. */
export const alertSending = {
  async raise(database: CoreDatabase, now: number): Promise<number> {
    const updates = await database.read((tx) => findUpdates(tx, now));
    return updates.length === 0 ? 0 : database.write((tx) => raise(tx, now));
  },
  async claim(database: CoreDatabase, now: number): Promise<ClaimedAlert[]> {
    const due = await database.read((tx) => findDue(tx, now));
    return due.length === 0 ? [] : database.write((tx) => claim(tx, now));
  },
  settle: command(settle),
};
