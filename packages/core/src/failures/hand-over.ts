import type { HandoverRequest } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import type { Tx } from "../tx.ts";
import { auditTarget } from "./cause-actions.ts";

export async function handOver(
  tx: Tx,
  causeId: number,
  { owner, note, revision }: HandoverRequest,
  act: Act,
): Promise<null | Refusal> {
  const cause = await tx.causes.get(causeId);
  if (revision !== (cause.handover?.revision ?? 0)) {
    return new Refusal(
      "changed-meanwhile",
      `${cause.handover?.changedBy ?? "Someone"} changed the owner or note since you read it. Nothing was saved. Read it again first.`,
    );
  }
  cause.handover = { owner, note, revision: revision + 1, changedBy: act.actor, changedAt: act.now };
  await record(tx, cause.queue.workspace.id, act, {
    action: "cause.hand-over",
    target: auditTarget(cause),
    count: null,
  });
  return null;
}
