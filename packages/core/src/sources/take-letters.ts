import { createHash } from "node:crypto";
import { LIMITS, MB, POLICY_ACTOR, Refusal, type SourceType } from "@respool/contracts";
import { storedError } from "@respool/grouping";
import type { Engine } from "@respool/store";
import { takeInFailures } from "../failures/take-in.ts";
import { withEvent } from "../failures/timeline.ts";
import { groupBy } from "../group-by.ts";
import { validateDiskUse } from "../import/uploads.ts";
import { queueByName } from "../queues/find-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { saveQueue } from "../queues/save-queue.ts";
import { accepted, notFound } from "../refusal.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import { earlierConfirms } from "../spool/idempotency.ts";
import { type HeaderPairs, headerBytes, type Publication, storedBytes } from "../spool/message.ts";
import type { Tx } from "../tx.ts";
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
import type { DeadLetterData } from "./source-connector.ts";
import { readSources, type SourceRecord } from "./source-record.ts";

const STEP_BYTES = 4 * MB;

const LONG_HEADER_CHARACTERS = 4_000;

function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** These are only for reading, and are cut to the limit of any message's. A replay sends the native ones whole. */
function withinLimit(headers: HeaderPairs): HeaderPairs {
  const isOver = headerBytes(headers) > LIMITS.headerBytes;
  let roomBytes: number = LIMITS.headerBytes;
  return headers.flatMap(([name, value]) => {
    const shown =
      isOver && value.length > LONG_HEADER_CHARACTERS ? `${value.slice(0, LONG_HEADER_CHARACTERS)}…` : value;
    const pair = [name.toWellFormed(), shown.toWellFormed()] as const;
    const bytes = headerBytes([pair]);
    if (bytes > roomBytes) return [];
    roomBytes -= bytes;
    return [pair];
  });
}

function letterPublication(letter: DeadLetterData, broker: SourceType): Publication {
  const { body, contentType, native, reason } = letter;
  const origin = letter.origin && "queue" in letter.origin ? storable(letter.origin.queue) : undefined;
  return {
    // Its queue, which names its topic, is not known yet.
    to: { queue: "" },
    body,
    contentType: contentType && storable(contentType),
    headers: withinLimit(letter.headers),
    properties: { deadLetter: { broker, native, reason, error: storedError(letter.error), origin } },
    ttlMs: 0,
    direct: false,
    deliverToOne: null,
    idempotencyKey: null,
  };
}

export function spoolFull(): Refusal {
  return new Refusal(
    "spool-full",
    "The spool is full. Discard failures or sent copies, or raise the workspace's quota.",
  );
}

interface SizedLetter {
  letter: DeadLetterData;
  publication: Publication;
  bytes: number;
}

function firstThatFit(
  letters: readonly DeadLetterData[],
  broker: SourceType,
  roomBytes: number,
  returns: ReadonlyMap<DeadLetterData, Sent>,
): { fitting: SizedLetter[]; bytes: number } {
  const fitting: SizedLetter[] = [];
  let total = 0;
  for (const letter of letters) {
    const publication = letterPublication(letter, broker);
    const bytes = storedBytes(publication) + LIMITS.nameBytes;
    // One that replaces its copy has room: a full spool would otherwise hide every return.
    const isReplacing = typeof returns.get(letter)?.row?.messageId === "number";
    if ((total + bytes > roomBytes && !isReplacing) || (fitting.length > 0 && total + bytes > STEP_BYTES))
      break;
    fitting.push({ letter, publication, bytes });
    total += bytes;
  }
  return { fitting, bytes: total };
}

/** After a crash between our commit and the acknowledgement, the broker sends again what we have. */
async function withoutRepeats(
  tx: Tx,
  sourceId: number,
  letters: readonly SizedLetter[],
  now: number,
): Promise<SizedLetter[]> {
  const digests = letters.map(
    ({ letter: { identity } }) =>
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
  return letters.filter(({ letter }, index) => !(letter.mayBeRepeat && known.has(digests[index] ?? "")));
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

/**
 * Stores as failures the first letters that there is room for. Refuses if that is none.
 * With `pastLimits`, neither the quota nor the disk's reserve stops them.
 */
export async function takeLetters(
  tx: Tx,
  engine: Engine,
  sourceId: number,
  offered: readonly DeadLetterData[],
  now: number,
  { pastLimits }: { pastLimits: boolean },
): Promise<{ count: number; largestBytes: number } | Refusal> {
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
  const taken = new Set(letters.map(({ letter }) => letter));
  const back = [...returns].filter(([letter]) => taken.has(letter));
  const returned = await takeBackReturns(tx, source, back, now);
  const past = { history: withEvent("", { at: now, type: "drained", source: source.name }) };
  for (const [, own] of groupBy(letters, ({ letter }) => JSON.stringify(letter.origin))) {
    if (!own[0]) continue;
    const queue = await queueFor(tx, source, originOf(own[0].letter), now);
    const incoming = own.map(({ letter, publication }) => ({
      publication: { ...publication, to: { queue: queue.name } },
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
  return { count: fitting.length, largestBytes: Math.max(...fitting.map((one) => one.bytes)) };
}
