import type { EditResult, HandoverRequest, Job, Refusal, SelectionResult } from "@respool/contracts";
import type { Progress } from "@respool/store";
import type { Act } from "../act.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { CheckedMessage } from "../spool/message.ts";
import type { DueFailures, FailingQueue } from "./deletion.ts";
import type { Reach, SearchFilter } from "./failure-filter.ts";
import type {
  CauseDetail,
  CauseRecord,
  FailureRecord,
  FailureWithMessage,
  Through,
} from "./failure-record.ts";

export interface ReplayOptions {
  deliverStale: boolean;
  newKeys?: boolean | undefined;
  /** Null is the failure's own queue. */
  toQueueId: number | null;
}

export interface PacedReplay extends ReplayOptions {
  perSecond: number | null;
  stopAfterFailures: number;
}

export interface CauseReplay extends PacedReplay, Reach {
  /** Null is all there are now. */
  through: Through | null;
}

export interface Edit extends ReplayOptions {
  body: Buffer;
  revision: string;
}

export type FailureError = Pick<FailureRecord, "id" | "messageId" | "failedAt" | "error">;

export interface FailureScope extends Reach {
  workspaceId: number;
  /** With a cause, the order is oldest first. Without, the last to fail is first. */
  causeId: number | null;
  /** A deleted queue's name is good too. */
  queue: string | null;
  /** Two numbers, as `failureCursor` gives them. */
  after: number[] | null;
  limit: number;
}

/** What a finished search showed. */
export interface Found {
  filter: SearchFilter;
  seen: Through;
  /** For the audit trail. */
  words: string;
}

export type Skipped = Map<number, SelectionResult["skipped"][number]["code"]>;

/** An id that is not of the workspace given is not found. A failure is found by its id in Overflow too. */
export interface FailureStore {
  /** Those that are not empty, largest first, after a count and id. */
  causes(
    workspaceId: number,
    query: Reach & { queue: string | null; after: number[] | null; limit: number },
  ): Promise<{ total: number; causes: number; rows: CauseDetail[] }>;
  cause(workspaceId: number, id: number): Promise<CauseDetail | null>;
  failingQueues(workspaceId: number): Promise<FailingQueue[]>;
  /** A cause may have two: one for its failures in Overflow, and one for the others. */
  due(queues: readonly QueueRecord[], now: number): Promise<DueFailures[]>;
  list(scope: FailureScope): Promise<FailureWithMessage[]>;
  /** As `list`, with the bodies. Stops early once it holds `maxBytes` of them. */
  listWhole(scope: FailureScope, maxBytes: number): Promise<FailureWithMessage<CheckedMessage>[]>;
  find(workspaceId: number, id: number): Promise<FailureWithMessage | null>;
  body(workspaceId: number, id: number): Promise<Buffer | null>;
  /** The message as it was published, if the failure's payload has been edited since. */
  original(messageId: number): Promise<{ size: number } | null>;
  originalBody(workspaceId: number, id: number): Promise<Buffer | null>;
  /** A cause's failures, oldest first, with as much of each error as its template was made from. */
  errors(causeId: number, after: number[] | null, limit: number, reach: Reach): Promise<FailureError[]>;

  handOver(causeId: number, request: HandoverRequest, act: Act): Promise<null | Refusal>;
  /** Null if the failure is not there. */
  editAndReplay(workspaceId: number, id: number, edit: Edit, act: Act): Promise<EditResult | Refusal | null>;
  test(causeId: number, options: Reach & ReplayOptions, act: Act): Promise<null | Refusal>;
  startReplay(causeId: number, replay: CauseReplay, act: Act): Promise<Job | Refusal>;
  startDiscard(
    causeId: number,
    through: Through & Reach,
    confirmCount: number | null,
    act: Act,
  ): Promise<Job | Refusal>;
  startMatchesReplay(
    workspaceId: number,
    found: Found,
    options: PacedReplay,
    act: Act,
  ): Promise<Job | Refusal>;
  startMatchesDiscard(workspaceId: number, found: Found, act: Act): Promise<Job>;
  replaySelection(
    workspaceId: number,
    ids: number[],
    options: ReplayOptions,
    act: Act,
  ): Promise<Skipped | Refusal>;
  discardSelection(workspaceId: number, ids: number[], act: Act): Promise<Skipped>;

  /** Deletes failures past their queue's days wherever they lie, and moves those past its count to Overflow. */
  retain(now: number): Promise<Progress>;
  forgetEmptyCauses(lastFailedBefore: number): Promise<Progress>;
}

export function sizeOf({ count, overflow }: CauseRecord, { includeOverflow }: Reach): number {
  return includeOverflow ? count + overflow : count;
}

export function failureCursor(
  scope: Pick<FailureScope, "causeId">,
  { failure }: FailureWithMessage<unknown>,
): number[] {
  return [scope.causeId === null ? failure.mark : failure.messageId, failure.id];
}
