import { IDLE, type Progress, STEP_ROWS, type Tables } from "@respool/store";
import { oldestIn } from "../delivery/queue-entries.ts";
import { command } from "../operation.ts";
import type { Tx } from "../tx.ts";
import { sumOfQueues } from "../workspaces/workspaces.ts";
import { growth, merged, queueLevels, queueTotals, type Sample, TIERS, workspaceTotals } from "./sample.ts";

const QUEUES_PER_STEP = 50;

/** By how much each scope's totals have grown since the last call. */
async function takeGrowth(tx: Tx, totals: ReadonlyMap<number, Sample>): Promise<(id: number) => Sample> {
  const rows = await tx.db
    .selectFrom("sampledTotals")
    .selectAll()
    .where("id", "in", tx.sql.oneOf([...totals.keys()]))
    .execute();
  const before = new Map(rows.map((row) => [row.id, row.totals]));
  const changed = [...totals]
    .map(([id, now]) => ({ id, totals: JSON.stringify(now) }))
    .filter((row) => row.totals !== before.get(row.id));
  await tx.deleteRows("sampledTotals", changed);
  await tx.sql.insertMany("sampledTotals", changed);
  return (id) => growth(JSON.parse(before.get(id) ?? "{}"), totals.get(id) ?? {});
}

/** Writes only what it changes, so that an idle broker seldom touches its disk. */
async function addToTiers(tx: Tx, samples: ReadonlyMap<number, Sample>, now: number): Promise<void> {
  if (samples.size === 0) return;
  for (const { stepMs } of TIERS) {
    const at = Math.floor(now / stepMs) * stepMs;
    const step = tx.db
      .selectFrom("samples")
      .select(["scopeId", "sample"])
      .where("stepMs", "=", stepMs)
      .where("at", "=", at);
    const rows = await step.where("scopeId", "in", tx.sql.oneOf([...samples.keys()])).execute();
    const stored = new Map(rows.map((row) => [row.scopeId, row.sample]));
    const changed: Tables["samples"][] = [...samples]
      .map(([scopeId, sample]) => ({
        scopeId,
        stepMs,
        at,
        sample: JSON.stringify(merged(JSON.parse(stored.get(scopeId) ?? "{}"), sample)),
      }))
      .filter((row) => row.sample !== stored.get(row.scopeId));
    if (changed.length === 0) continue;
    await tx.db
      .insertInto("samples")
      .values(changed)
      .onConflict((conflict) =>
        conflict
          .columns(["scopeId", "stepMs", "at"])
          .doUpdateSet((eb) => ({ sample: eb.ref("excluded.sample") })),
      )
      .execute();
  }
}

async function sampleQueues(tx: Tx, now: number, afterId: number): Promise<number | null> {
  const rows = await tx.db
    .selectFrom("queues")
    .selectAll()
    .where("id", ">", afterId)
    .orderBy("id")
    .limit(QUEUES_PER_STEP)
    .execute();
  const queues = await tx.queues.adoptAll(rows);
  const grown = await takeGrowth(tx, new Map(queues.map(({ id, counts }) => [id, queueTotals(counts)])));
  const samples = new Map<number, Sample>();
  for (const queue of queues) {
    const oldestAgeMs = Math.max(now - ((await oldestIn(tx, queue))?.publishedAt ?? now), 0);
    const shared = { ...grown(queue.id), oldestAgeMs };
    const own = merged(shared, queueLevels(queue.counts));
    if (Object.keys(own).length === 0) continue;
    samples.set(queue.id, own);
    // The workspace counts a publish once, however many queues it entered.
    samples.set(
      queue.workspace.id,
      merged(samples.get(queue.workspace.id) ?? {}, { ...shared, published: 0 }),
    );
  }
  await addToTiers(tx, samples, now);
  return rows[QUEUES_PER_STEP - 1]?.id ?? null;
}

async function sampleWorkspaces(tx: Tx, now: number): Promise<void> {
  await tx.flush();
  const workspaces = await tx.workspaces.adoptAll(await tx.db.selectFrom("workspaces").selectAll().execute());
  const grown = await takeGrowth(
    tx,
    new Map(workspaces.map(({ id, counts }) => [id, workspaceTotals(counts)])),
  );
  const samples = new Map<number, Sample>();
  for (const { id, counts } of workspaces) {
    const queueCounts = await sumOfQueues(tx, id);
    const { logBytes } = counts;
    // The queues' sum has a message once for each of them.
    const overflowBytes = Math.min(queueCounts.overflowBytes, counts.overflowBytes);
    samples.set(id, { ...grown(id), ...queueLevels(queueCounts), logBytes, overflowBytes });
  }
  await addToTiers(tx, samples, now);
}

async function forgetOld(tx: Tx, now: number): Promise<Progress> {
  for (const { stepMs, keptMs } of TIERS) {
    const old = tx.db
      .selectFrom("samples")
      .select("at")
      .where("stepMs", "=", stepMs)
      .where("at", "<", now - keptMs)
      .orderBy("at");
    const last = (await old.limit(STEP_ROWS).execute()).at(-1);
    if (!last) continue;
    const gone = await tx.db
      .deleteFrom("samples")
      .where("stepMs", "=", stepMs)
      .where("at", "<=", last.at)
      .executeTakeFirst();
    return { done: Number(gone.numDeletedRows), more: true };
  }
  return IDLE;
}

export const sampling = {
  /**
   * Adds what some queues have done since their last sample to every tier, and gives the id to go on
   * after. Past the last queue it samples the workspaces, and gives null.
   */
  step: command(async (tx, now: number, afterQueueId: number): Promise<number | null> => {
    const next = await sampleQueues(tx, now, afterQueueId);
    if (next === null) await sampleWorkspaces(tx, now);
    return next;
  }),
  forgetOld: command(forgetOld),
};
