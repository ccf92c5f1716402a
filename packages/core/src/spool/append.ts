import { Refusal } from "@respool/contracts";
import type { Engine } from "@respool/store";
import { lifetimeMs } from "../expiry/lifetime.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { loggingOf } from "../replay-log/log-rules.ts";
import { retain } from "../retained/retained.ts";
import type { Tx } from "../tx.ts";
import { Admission, isStored } from "./admission.ts";
import { earlierConfirms, keyDigest } from "./idempotency.ts";
import { storedBytes } from "./message.ts";
import type { Append, Confirm } from "./spool-store.ts";
import { type Admitted, storeAdmitted } from "./store-admitted.ts";

export async function append(
  tx: Tx,
  engine: Engine,
  { workspaceId, settingsVersion, messages, isOfAbsentSubscriber, now }: Append,
): Promise<Confirm[] | Refusal | "stale-settings"> {
  const workspace = await tx.workspaces.get(workspaceId);
  if (workspace.settingsVersion !== settingsVersion) return "stale-settings";

  const digests = messages.map(({ publication }) => keyDigest(workspaceId, publication));
  const confirmed = await earlierConfirms(
    tx,
    digests.filter((digest) => digest !== null),
    now,
  );
  const admission = new Admission(workspace, isOfAbsentSubscriber);
  const admitted: Admitted[] = [];
  const confirms: { confirm: Confirm; repeated: boolean }[] = [];
  for (const [index, routed] of messages.entries()) {
    const { publication, queueIds } = routed;
    const digest = digests[index] ?? null;
    const earlier = digest === null ? undefined : confirmed.get(digest);
    if (earlier) {
      confirms.push({ confirm: earlier, repeated: true });
      continue;
    }
    if (queueIds.length > 1) await tx.preloadQueues(queueIds);
    const queues: QueueRecord[] = [];
    for (const id of queueIds) queues.push(await tx.queues.get(id));
    const placements = admission.place(publication, queues);
    if (placements instanceof Refusal) return placements;
    const logging = loggingOf(workspace, routed);
    const confirm = {
      id: 0,
      publishedAt: now,
      queues: placements.filter(({ fate }) => fate === "enter").length,
      placements,
      logged: logging === "logged",
      lifetimeMs: lifetimeMs(publication.ttlMs, workspace.settings.expiry),
      repeated: false,
    };
    admitted.push({ publication, size: storedBytes(publication), placements, logging, digest, confirm });
    if (digest !== null) confirmed.set(digest, confirm);
    confirms.push({ confirm, repeated: false });
  }

  // The first publish may have committed and not reached the standby. Only a commit that writes waits for that.
  if (engine.peers && admitted.length === 0) await tx.newId();
  const stored = admitted.filter(
    ({ publication, placements, logging }) =>
      logging === "logged" ||
      placements.some(isStored) ||
      (publication.retain && publication.body.length > 0),
  );
  if (stored.length > 0 && !engine.hasRoomFor(stored.reduce((bytes, { size }) => bytes + size, 0))) {
    return new Refusal(
      "disk-full",
      "The server's disk is nearly full, and nothing was stored. Free some space, or consume or discard messages.",
    );
  }
  const refusal = await retain(tx, workspaceId, admitted);
  if (refusal) return refusal;
  if (admitted.length > 0) await storeAdmitted(tx, workspace, admitted, now);
  return confirms.map(({ confirm, repeated }) => (repeated ? { ...confirm, repeated } : confirm));
}
