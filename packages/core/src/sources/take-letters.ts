import { createHash } from "node:crypto";
import { LIMITS, MB, POLICY_ACTOR, type Refusal, type SourceType } from "@respool/contracts";
import { storedError } from "@respool/grouping";
import type { Engine } from "@respool/store";
import { takeInFailures } from "../failures/take-in.ts";
import { withEvent } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import { validateDiskUse } from "../import/uploads.ts";
import { queueByName } from "../queues/find-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { saveQueue } from "../queues/save-queue.ts";
import { notFound } from "../refusal.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import { earlierConfirms } from "../spool/idempotency.ts";
import { storedBytes } from "../spool/message.ts";
import { accepted } from "../refusal.ts";
import type { Tx } from "../tx.ts";
import { letterPublication } from "./letter-publication.ts";
import {
  MOST_ORIGINS,
  type Origin,
  OTHER_ORIGINS,
  originOf,
  originQueueDefinition,
  originQueueName,
  sendsTo,
} from "./origin-queue.ts";
import { findReturns, type Sent, takeBackReturns } from "./returns.ts";
import { spoolFull } from "./room.ts";
import type { DeadLetter } from "./source-connector.ts";
import { readSources } from "./source-rows.ts";
import type { SourceRecord } from "./source-store.ts";

const STEP_BYTES = 4 * MB;

function firstThatFit(
  letters: readonly DeadLetter[],
  broker: SourceType,
  roomBytes: number,
  returns: ReadonlyMap<DeadLetter, Sent>,
): { fitting: DeadLetter[]; bytes: number } {
  const fitting: DeadLetter[] = [];
  let bytes = 0;
  for (const letter of letters) {
    // Its queue, which names its topic, is not known yet.
    const withIt = bytes + storedBytes(letterPublication(letter, broker, "")) + LIMITS.nameBytes;
    // One that replaces its copy has room: a full spool would otherwise hide every return.
    const isReplacing = typeof returns.get(letter)?.row?.messageId === "number";
    if ((withIt > roomBytes && !isReplacing) || (fitting.length > 0 && withIt > STEP_BYTES)) break;
    fitting.push(letter);
    bytes = withIt;
  }
  return { fitting, bytes };
}

/** After a crash between our commit and the acknowledgement, the broker sends again what we have. */
async function withoutRepeats(
  tx: Tx,
  sourceId: number,
  letters: readonly DeadLetter[],
  now: number,
): Promise<DeadLetter[]> {
  const digests = letters.map(
    ({ identity }) =>
      identity && createHash("sha256").update(`source ${sourceId} ${identity}`).digest("base64url"),
  );
  const known = await earlierConfirms(
    tx,
    digests.flatMap((digest) => digest || []),
    now,
  );
  const fresh = new Set(digests.flatMap((digest) => (digest && !known.has(digest) ? digest : [])));
  await tx.sql.insertMany(
    "idempotencyKeys",
    [...fresh].map((digest) => ({ digest, messageId: 0, publishedAt: now, queues: 1 })),
  );
  return letters.filter(({ mayBeRepeat }, index) => !(mayBeRepeat && known.has(digests[index] ?? "")));
}

async function queueFor(tx: Tx, source: SourceRecord, origin: Origin, now: number): Promise<QueueRecord> {
  for (let turn = 1; ; turn += 1) {
    const name = originQueueName(source.name, origin, turn);
    const known = await queueByName(tx, source.workspaceId, name);
    if (known && !sendsTo(known, source.name, origin)) continue;
    if (known && !known.deleted) return known;
    if (!known && source.origins >= MOST_ORIGINS && origin !== OTHER_ORIGINS)
      return queueFor(tx, source, OTHER_ORIGINS, now);
    if (!known) source.origins += 1;
    const definition = originQueueDefinition(source.name, origin);
    const { id } = accepted(
      await saveQueue(tx, source.workspaceId, name, () => definition, {
        actor: POLICY_ACTOR,
        now,
      }),
    );
    return tx.queues.get(id);
  }
}

export async function takeLetters(
  tx: Tx,
  engine: Engine,
  sourceId: number,
  offered: readonly DeadLetter[],
  now: number,
  { pastLimits }: { pastLimits: boolean },
): Promise<number | Refusal> {
  const [source] = await readSources(tx, { id: sourceId });
  if (!source) return notFound("source", String(sourceId));
  const workspace = await tx.workspaces.get(source.workspaceId);
  const returns = await findReturns(tx, workspace.id, offered);
  const roomBytes = pastLimits ? Infinity : spoolRoomBytes(workspace);
  const { fitting, bytes } = firstThatFit(offered, source.settings.type, roomBytes, returns);
  if (fitting.length === 0) return spoolFull();
  const refusal = validateDiskUse(engine, bytes);
  if (refusal && !pastLimits) return refusal;

  const letters = await withoutRepeats(tx, sourceId, fitting, now);
  const taken = new Set(letters);
  const back = [...returns].filter(([letter]) => taken.has(letter));
  const returned = await takeBackReturns(tx, source, back, now);
  const past = { history: withEvent("", { at: now, type: "drained", source: source.name }) };
  for (const [, own] of groupBy(letters, (letter) => JSON.stringify(letter.origin))) {
    if (!own[0]) continue;
    const queue = await queueFor(tx, source, originOf(own[0]), now);
    const incoming = own.map((letter) => ({
      publication: letterPublication(letter, source.settings.type, queue.name),
      reason: letter.reason,
      error: storedError(letter.error),
      ...(returned.get(letter) ?? { publishedAt: now, past }),
    }));
    await takeInFailures(tx, queue, incoming, { now });
    tx.touch(queue);
  }
  await tx.update("sources", sourceId, {
    taken: source.taken + letters.length,
    lastTakenAt: now,
    origins: source.origins,
    cameBackLate: source.cameBackLate,
    slowestReturnMs: source.slowestReturnMs,
  });
  return fitting.length;
}
