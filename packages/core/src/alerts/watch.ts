import { EVERY_STATE } from "../delivery/queue-entries.ts";
import { failingQueues } from "../failures/deletion.ts";
import { readSources } from "../sources/source-record.ts";
import type { Tx } from "../tx.ts";
import type { Watched } from "./alert-rules.ts";

const MOST_COUNTED = 5_000;

interface SnoozedCause {
  id: number;
  queue: string;
  template: string;
  until: number;
}

export function snoozedCauses(tx: Tx, workspaceId: number, now: number): Promise<SnoozedCause[]> {
  return tx.db
    .selectFrom("causeSnoozes")
    .innerJoin("causes", "causes.id", "causeSnoozes.causeId")
    .innerJoin("queues", "queues.id", "causes.queueId")
    .select(["causes.id", "queues.name as queue", "causes.template", "causeSnoozes.until"])
    .where("causes.workspaceId", "=", workspaceId)
    .where("causeSnoozes.until", ">", now)
    .orderBy("causeSnoozes.until")
    .execute();
}

/** By cause, the failures that a replay may yet take back. They would be news if their cause had been forgotten. */
async function outOnReplay(tx: Tx, workspaceId: number): Promise<Map<number, number>> {
  const filled = tx.db.selectFrom("queues").select("id").where("workspaceId", "=", workspaceId);
  const out = tx.db
    .selectFrom("entries")
    .select("fromCauseId")
    .where("queueId", "in", filled.where("replayed", ">", 0))
    .where("state", "in", EVERY_STATE)
    .where("position", "<", 0)
    .where("wasFailure", "is not", null)
    .limit(MOST_COUNTED);
  const rows = await tx.db
    .selectFrom(out.as("out"))
    .select(({ fn }) => ["fromCauseId", fn.countAll<number>().as("count")])
    .groupBy("fromCauseId")
    .execute();
  return new Map(rows.map(({ fromCauseId, count }) => [fromCauseId ?? 0, count]));
}

/** The counters that alerts are about. A write must flush first. */
export async function watch(tx: Tx, workspaceId: number, now: number): Promise<Watched> {
  const snoozed = new Set((await snoozedCauses(tx, workspaceId, now)).map(({ id }) => id));
  const queues = await tx.db
    .selectFrom("queues")
    .selectAll()
    .where("workspaceId", "=", workspaceId)
    .where("deleted", "=", 0)
    .orderBy("id")
    .execute();
  const out = await outOnReplay(tx, workspaceId);
  const causes = await tx.db
    .selectFrom("causes")
    .innerJoin("queues", "queues.id", "causes.queueId")
    .select(["causes.id", "queues.name as queue", "causes.reason", "causes.template"])
    .select(["causes.firstAt", "causes.count", "causes.overflow"])
    .where("causes.workspaceId", "=", workspaceId)
    .where((eb) =>
      eb("causes.count", ">", 0)
        .or("causes.overflow", ">", 0)
        .or("causes.id", "in", tx.sql.oneOf([...out.keys()])),
    )
    .orderBy("causes.id")
    .execute();
  return {
    workspace: await tx.workspaces.get(workspaceId),
    queues: await tx.queues.adoptAll(queues),
    sources: await readSources(tx, { workspaceId }),
    failing: await failingQueues(tx, workspaceId),
    causes: causes.map(({ overflow, ...cause }) => ({
      ...cause,
      count: cause.count + overflow + (out.get(cause.id) ?? 0),
      isSnoozed: snoozed.has(cause.id),
    })),
  };
}
