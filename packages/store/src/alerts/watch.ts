import type { SnoozedCause, Watched } from "@respool/core";
import { failingQueues } from "../failures/due-failures.ts";
import type { Tx } from "../tx.ts";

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
  const causes = await tx.db
    .selectFrom("causes")
    .innerJoin("queues", "queues.id", "causes.queueId")
    .select(["causes.id", "queues.name as queue", "causes.reason", "causes.template"])
    .select(["causes.firstAt", "causes.count", "causes.overflow"])
    .where("causes.workspaceId", "=", workspaceId)
    .where((eb) => eb("causes.count", ">", 0).or("causes.overflow", ">", 0))
    .orderBy("causes.id")
    .execute();
  return {
    workspace: await tx.workspaces.get(workspaceId),
    queues: await tx.queues.adoptAll(queues),
    failing: await failingQueues(tx, workspaceId),
    causes: causes.map(({ overflow, ...cause }) => ({
      ...cause,
      count: cause.count + overflow,
      isSnoozed: snoozed.has(cause.id),
    })),
  };
}
