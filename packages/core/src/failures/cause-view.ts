import { type Cause, type CauseTest, errorClassOf, kindOf } from "@respool/contracts";
import { ENTRY_STATE } from "@respool/store";
import { outputName } from "../delivery/output.ts";
import { packNumbers, publicId, unpackNumbers } from "../ids.ts";
import { limitToBringBack } from "../overflow/overflow-rules.ts";
import { deliveryHeld } from "../queues/queue-record.ts";
import { invalid } from "../refusal.ts";
import { lacksOrigin } from "../sources/origin-queue.ts";
import { isoTime } from "../time.ts";
import { type DueFailures, deletionView } from "./deletion.ts";
import type { CauseDetail, CauseRecord, TestRecord, Through } from "./failure-record.ts";
import { lastError } from "./timeline.ts";

type Testing = NonNullable<CauseDetail["testing"]>;

export function readThrough(cause: CauseRecord, text: string): Through {
  const [causeId, mark = 0, count = 0] = unpackNumbers(text, 3) ?? [];
  if (causeId !== cause.id || mark > cause.lastMark)
    throw invalid("through", "is not a mark that this cause has shown");
  return { mark, count };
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

export function causeView(cause: CauseDetail, due: readonly DueFailures[]): Cause {
  const { queue, reason } = cause;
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
    test: cause.test && testView(cause.test, cause.testing),
    job: cause.job,
  };
}
