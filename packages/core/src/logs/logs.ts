import { type DeliveryTask, type LogSettings, logSettings } from "@respool/contracts";
import { recordEverywhere } from "../audit/record-action.ts";
import { outputName } from "../delivery/output.ts";
import { command, query } from "../operation.ts";
import { allQueues } from "../queues/find-queue.ts";
import { deliveryHeld, type QueueRecord } from "../queues/queue-record.ts";
import type { Tx } from "../tx.ts";

/** The later word wins: a flag beats a change from before the start, and a change since then beats the flag. */
async function settings({ db }: Tx, flags: Partial<LogSettings>, startedAt: number): Promise<LogSettings> {
  const changes = await db.selectFrom("logSettings").selectAll().execute();
  const standing = changes.filter(({ name, at }) => flags[name] === undefined || at >= startedAt);
  return logSettings.parse({
    ...flags,
    ...Object.fromEntries(standing.map(({ name, value }) => [name, JSON.parse(value)])),
  });
}

/** They hold for the whole server, so the audit trail of every workspace records this. */
async function changeSettings(
  tx: Tx,
  now: number,
  changed: Partial<LogSettings>,
  actor: string,
): Promise<void> {
  const names = logSettings.keyof().options.filter((name) => name in changed);
  await tx.db.deleteFrom("logSettings").where("name", "in", tx.sql.oneOf(names)).execute();
  await tx.sql.insertMany(
    "logSettings",
    names.map((name) => ({ name, value: JSON.stringify(changed[name]), at: now })),
  );
  const target = names.map((name) => `${name}: ${changed[name]}`).join(", ");
  await recordEverywhere(tx, { actor, now }, { action: "log-settings.change", target, count: null });
}

/** Null if only the task itself can say. */
function deliveryState(queue: QueueRecord): DeliveryTask["state"] | null {
  if (deliveryHeld(queue)) return "held";
  if (queue.health.down) return "down";
  return queue.counts.inFlight > 0 ? "running" : null;
}

export const logs = {
  settings: query(settings),
  changeSettings: command(changeSettings),
  /** What the database knows of the delivery task of each queue. */
  deliveryTasks: query(async (tx, workspace: string) => {
    const named = tx.db.selectFrom("workspaces").select("id").where("name", "=", workspace);
    const queues = await allQueues(tx, (await named.executeTakeFirstOrThrow()).id);
    return queues.map((queue) => ({
      id: queue.id,
      name: queue.name,
      output: queue.config.output && outputName(queue.config.output),
      state: deliveryState(queue),
    }));
  }),
};
