import type { Act } from "../act.ts";
import type { AuditedAction } from "../audit/record.ts";
import { record } from "../audit/record.ts";
import { auditTarget } from "../failures/cause-actions.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { toldAtFirst } from "./alert-rules.ts";
import type { AlertStore, WebhookRecord } from "./alert-store.ts";
import { claim, findDue, findUpdates, raise, retryNow, settle } from "./outbox.ts";
import { snoozedCauses, watch } from "./watch.ts";

async function webhooksOf(tx: Tx, workspaceId: number): Promise<WebhookRecord[]> {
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

async function save(
  tx: Tx,
  ...[workspaceId, name, change, act]: Parameters<AlertStore["save"]>
): Promise<{ created: boolean }> {
  const all = await webhooksOf(tx, workspaceId);
  const current = all.find((webhook) => webhook.name === name);
  const next = change(current?.settings ?? null, all.length);
  const settings = JSON.stringify(next);
  if (settings === JSON.stringify(current?.settings)) return { created: false };
  if (current) {
    // The last result says nothing about another address.
    await tx.update(
      "webhooks",
      current.id,
      next.url === current.settings.url ? { settings } : { settings, last: null },
    );
    await retryNow(tx, current.id, act.now);
  } else {
    await tx.flush();
    const told = JSON.stringify(toldAtFirst(await watch(tx, workspaceId, act.now), act.now));
    const unused = { snoozedUntil: null, waiting: 0, givenUp: 0, last: null };
    await tx.sql.insertMany("webhooks", [
      { id: await tx.newId(), workspaceId, name, settings, told, ...unused },
    ]);
  }
  const action = current ? "webhook.change" : "webhook.create";
  await record(tx, workspaceId, act, { action, target: name, count: null });
  return { created: !current };
}

async function snoozeCause(
  tx: Tx,
  ...[workspaceId, causeId, until, act]: Parameters<AlertStore["snoozeCause"]>
): Promise<boolean> {
  const cause = await tx.causes.find(causeId);
  if (cause?.queue.workspace.id !== workspaceId) return false;
  await tx.db
    .deleteFrom("causeSnoozes")
    .where((eb) => eb.or([eb("causeId", "=", causeId), eb("until", "<=", act.now)]))
    .execute();
  if (until !== null) await tx.sql.insertMany("causeSnoozes", [{ causeId, until }]);
  const action = until === null ? "cause.wake" : "cause.snooze";
  await record(tx, workspaceId, act, {
    action,
    target: auditTarget(cause),
    count: null,
  });
  return true;
}

export function alertStore(database: CoreDatabase): AlertStore {
  const audited = (id: number, action: AuditedAction["action"], act: Act, work: (tx: Tx) => Promise<void>) =>
    database.write(async (tx) => {
      const found = tx.db.selectFrom("webhooks").select(["workspaceId", "name"]).where("id", "=", id);
      const webhook = await found.executeTakeFirst();
      if (!webhook) return;
      await work(tx);
      await record(tx, webhook.workspaceId, act, { action, target: webhook.name, count: null });
    });

  return {
    webhooks: (workspaceId) => database.read((tx) => webhooksOf(tx, workspaceId)),
    save: (...request) => database.write((tx) => save(tx, ...request)),
    delete: (id, act) =>
      audited(id, "webhook.delete", act, async ({ db }) => {
        await db.deleteFrom("alerts").where("webhookId", "=", id).execute();
        await db.deleteFrom("webhooks").where("id", "=", id).execute();
      }),
    recordTest: (id, result, act) =>
      audited(id, "webhook.test", act, async (tx) => {
        await tx.update("webhooks", id, { last: JSON.stringify(result) });
        if (result.error === null) await retryNow(tx, id, act.now);
      }),
    snooze: (id, snoozedUntil, act) =>
      audited(id, snoozedUntil === null ? "webhook.wake" : "webhook.snooze", act, (tx) =>
        tx.update("webhooks", id, { snoozedUntil }),
      ),
    snoozeCause: (...request) => database.write((tx) => snoozeCause(tx, ...request)),
    snoozedCauses: (workspaceId, now) => database.read((tx) => snoozedCauses(tx, workspaceId, now)),
    // These two look first: there is mostly nothing to do, and a write would hold up the messages' commit.
    async raise(now) {
      const updates = await database.read((tx) => findUpdates(tx, now));
      return updates.length === 0 ? 0 : database.write((tx) => raise(tx, now));
    },
    async claim(now) {
      const due = await database.read((tx) => findDue(tx, now));
      return due.length === 0 ? [] : database.write((tx) => claim(tx, now));
    },
    settle: (claimed, answer, now) => database.write((tx) => settle(tx, claimed, answer, now)),
  };
}
