import { randomUUID } from "node:crypto";
import type { WebhookRow } from "@respool/store";
import type { OutputAnswer } from "../delivery/output.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import type { Finding, Raised } from "./alert.ts";
import {
  ALERT_LEASE_MS,
  alertRetryMs,
  findAlerts,
  MOST_WAITING_ALERTS,
  type Watched,
} from "./alert-rules.ts";
import type { ClaimedAlert } from "./alert-store.ts";
import { watch } from "./watch.ts";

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

export async function findUpdates(tx: Tx, now: number): Promise<Update[]> {
  const webhooks = await awake(tx, now).selectAll().where("waiting", "<", MOST_WAITING_ALERTS).execute();
  const byWorkspace = new Map<number, Watched>();
  const updates: Update[] = [];
  for (const webhook of webhooks) {
    const watched = byWorkspace.get(webhook.workspaceId) ?? (await watch(tx, webhook.workspaceId, now));
    byWorkspace.set(webhook.workspaceId, watched);
    const found = findAlerts(JSON.parse(webhook.told), watched, JSON.parse(webhook.settings).kinds, now);
    const told = JSON.stringify(found.told);
    if (told !== webhook.told) updates.push({ webhook, told, findings: found.findings });
  }
  return updates;
}

export async function raise(tx: Tx, now: number): Promise<number> {
  await tx.flush();
  let raised = 0;
  for (const { webhook, told, findings } of await findUpdates(tx, now)) {
    await tx.update("webhooks", webhook.id, { told, waiting: webhook.waiting + findings.length });
    const { name: workspace } = await tx.workspaces.get(webhook.workspaceId);
    for (const finding of findings) {
      const alert: Raised = { id: randomUUID(), at: isoTime(now), workspace, ...finding };
      const row = { id: await tx.newId(), webhookId: webhook.id, attempts: 0, dueAt: now, leasedUntil: 0 };
      await tx.sql.insertMany("alerts", [{ ...row, alert: JSON.stringify(alert) }]);
    }
    raised += findings.length;
  }
  return raised;
}

export async function findDue(tx: Tx, now: number): Promise<ClaimedAlert[]> {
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
    due.push({
      id: first.id,
      attempts: first.attempts + 1,
      to: JSON.parse(settings),
      alert: JSON.parse(first.alert),
    });
  }
  return due;
}

export async function claim(tx: Tx, now: number): Promise<ClaimedAlert[]> {
  const due = await findDue(tx, now);
  for (const { id, attempts } of due)
    await tx.update("alerts", id, { attempts, leasedUntil: now + ALERT_LEASE_MS });
  return due;
}

export async function settle(
  tx: Tx,
  claimed: ClaimedAlert,
  answer: OutputAnswer,
  now: number,
): Promise<void> {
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

export async function retryNow(tx: Tx, webhookId: number, now: number): Promise<void> {
  await tx.db.updateTable("alerts").set({ dueAt: now }).where("webhookId", "=", webhookId).execute();
}
