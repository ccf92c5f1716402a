import { type Cause, type CauseTest, errorClassOf, kindOf, type Refusal } from "@respool/contracts";
import { ENTRY_STATE } from "@respool/store";
import type { Entry } from "../delivery/entry.ts";
import { outputName } from "../delivery/output.ts";
import { packNumbers, publicId, unpackNumbers } from "../ids.ts";
import { jobView } from "../jobs/read-jobs.ts";
import { deliveryHeld, type QueueRecord } from "../queues/queue-record.ts";
import { invalid } from "../refusal.ts";
import { lacksOrigin } from "../sources/origin-queue.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { type DueFailures, deletionView } from "./deletion.ts";
import type { CauseRecord, TestRecord, Through } from "./failure-record.ts";
import { lastError } from "./timeline.ts";

/** The test message while it waits, and the queue that it waits in. */
interface Testing {
  entry: Entry;
  queue: QueueRecord;
}

/** Reads the `through` of a cause's view. Without one, it is all that the cause has now. */
export function readThrough(cause: CauseRecord, text: string | undefined): Through | Refusal {
  if (text === undefined) return { mark: cause.lastMark, count: cause.count };
  const [causeId, mark = 0, count = 0] = unpackNumbers(text, 3) ?? [];
  if (causeId !== cause.id || mark > cause.lastMark)
    return invalid("through", "is not a mark that this cause has shown");
  return { mark, count };
}

/** The retention limit that leaves room for the cause's failures in Overflow, or null if the queue's does. */
export function limitToBringBack({ queue, overflow }: CauseRecord): number | null {
  const needed = queue.counts.failed + overflow;
  return overflow > 0 && needed > queue.config.failureRetention.maxMessages ? needed : null;
}

async function testingOf(tx: Tx, { state, entryId }: TestRecord): Promise<Testing | null> {
  if (state !== "waiting") return null;
  const entry = await tx.db.selectFrom("entries").selectAll().where("id", "=", entryId).executeTakeFirst();
  return entry ? { entry, queue: await tx.queues.get(entry.queueId) } : null;
}

function waitingFor({ entry, queue }: Testing): CauseTest["waitingFor"] {
  if (entry.state === ENTRY_STATE.inFlight) return "answer";
  if (queue.workspace.settings.paused) return "pause";
  if (deliveryHeld(queue)) return "hold";
  if (queue.health.down) return queue.health.down.urgent ? "answer" : "output-down";
  if (entry.state === ENTRY_STATE.retrying) return "retry";
  return queue.config.output ? "answer" : "consumer";
}

function testView(test: TestRecord, testing: Testing | null): CauseTest {
  const isWatched = test.state === "waiting" && test.sentToSource;
  return {
    state: test.state,
    error: testing ? (testing.queue.health.down?.error ?? lastError(testing.entry.history)) : test.error,
    grewBy: test.grewBy,
    waitingFor: testing ? waitingFor(testing) : isWatched ? (test.hindrance ?? "return") : null,
    sentToSource: test.sentToSource ?? false,
    ...(test.unsent && { unsent: true }),
    ...(test.cameBackLate && { cameBackLate: true }),
    ...(test.newKeys && { newKeys: true }),
    messageId: test.messageId,
    startedAt: isoTime(test.startedAt),
    endedAt: isoTime(test.endedAt),
  };
}

/** `due` must cover the cause's queue. */
export async function causeView(tx: Tx, cause: CauseRecord, due: readonly DueFailures[]): Promise<Cause> {
  const { queue, reason } = cause;
  const job = cause.jobId === null ? null : await tx.jobs.find(cause.jobId);
  return {
    id: publicId("cause", cause.id),
    queue: queue.name,
    queueGone: queue.deleted,
    output: queue.config.output ? outputName(queue.config.output) : queue.name,
    source: queue.config.output?.type === "source" ? queue.config.output.source : null,
    ...(lacksOrigin(queue) && { needsOrigin: true }),
    reason,
    errorClass: errorClassOf(reason),
    kind: kindOf(reason),
    template: cause.template,
    sampleError: cause.sampleError,
    mixed: cause.mixed,
    count: cause.count,
    overflow: cause.overflow,
    limitToBringBack: limitToBringBack(cause),
    deletion: deletionView(
      queue,
      due.filter(({ causeId }) => causeId === cause.id),
    ),
    firstAt: isoTime(cause.firstAt),
    lastAt: isoTime(cause.lastAt),
    cameBackAt: isoTime(cause.cameBackAt),
    handover: cause.handover && { ...cause.handover, changedAt: isoTime(cause.handover.changedAt) },
    through: packNumbers([cause.id, cause.lastMark, cause.count]),
    test: cause.test && testView(cause.test, await testingOf(tx, cause.test)),
    job: job && (await jobView(tx, job)),
  };
}
