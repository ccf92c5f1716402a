export { CONFIG_FILE_ACTOR, nameKey, namesIn } from "./access/actor-name.ts";
export { ANYONE, authorise, holds, lacksGrant, validateSomeAdmin } from "./access/authorise.ts";
export { hashSecret } from "./access/secrets.ts";
export { RESET_CODE_MINUTES } from "./access/setup.ts";
export {
  ADMIN_TOKEN_CALLER,
  type Identified,
  PROVIDER_SIGN_IN_MS,
  type ProviderIdentity,
  SIGN_IN_MS,
  type SignedIn,
  UNKNOWN_TOKEN,
} from "./access/sign-ins.ts";
export type { Alert, WebhookSettings } from "./alerts/alert.ts";
export type { Changes, Touched } from "./changes.ts";
export { type Core, createCore } from "./core.ts";
export type { Claim, Claimed, Delivery } from "./delivery/claim.ts";
export type { StuckConsumer } from "./delivery/delivery-state.ts";
export { type Entry, isReplayed } from "./delivery/entry.ts";
export { isExclusive } from "./delivery/exclusive-access.ts";
export type { Outcome } from "./delivery/outcome.ts";
export {
  type HttpSettings,
  type MqttSettings,
  type OutgoingMessage,
  type Output,
  type OutputAnswer,
  type OutputFactory,
  outputName,
  type PostgresSettings,
} from "./delivery/output.ts";
export type { OutputPlan } from "./delivery/outputs.ts";
export { wasUnanswered } from "./delivery/send-notes.ts";
export { failedOutcome, type Receipt, type Settlement } from "./delivery/settle.ts";
export type { SuspectCredit } from "./delivery/suspects.ts";
export { asideMs, type Loss, standingOf, suspicionOf, WIDEN_MS } from "./delivery/suspicion.ts";
export { expiresAt, ttlFromExpiry } from "./expiry/lifetime.ts";
export type { ExportPage } from "./export/exports.ts";
export type { Reach } from "./failures/failure-record.ts";
export {
  messageIdOf,
  nameCursor,
  packNumbers,
  publicId,
  readCursor,
  readNameCursor,
  storedId,
  storedMessageId,
  toPage,
  unpackNumbers,
} from "./ids.ts";
export { type ImportedMessage, importedBytes, type Staged } from "./import/import-job.ts";
export { UPLOAD_SILENCE_MS } from "./import/uploads.ts";
export {
  type BrokerEvent,
  type EventDetail,
  type EventScope,
  eventIn,
  isAtLeast,
  levelOf,
  type MessageRef,
  type Published,
  type Removal,
  shortError,
} from "./logs/events.ts";
export { DELETED_SESSION_QUEUE_KEPT_MS } from "./mqtt-sessions/deleted-queues.ts";
export { hasWildcard, parseFilter, queueNamedBy } from "./mqtt-sessions/filter.ts";
export { type FoundSession, MOST_SESSIONS, type SessionName } from "./mqtt-sessions/mqtt-sessions.ts";
export {
  entriesInDoubt,
  type MqttSessionRecord,
  OWN_QUEUE,
  type Qos,
  type RetainedOwed,
  type SentPacket,
  type SessionHold,
  type SessionPackets,
  type SessionSubscription,
  sessionDueAt,
  sessionEndsAt,
  type Will,
  withoutMessage,
} from "./mqtt-sessions/session-record.ts";
export type { At, PutOptions } from "./operation.ts";
export type { Spilled } from "./overflow/keep-spilled.ts";
export { parseInput } from "./parse-input.ts";
export { hasOutput, noSuchQueue } from "./queues/find-queue.ts";
export { definitionFrom } from "./queues/queue-definition.ts";
export type { QueueSnapshot } from "./queues/queue-record.ts";
export { validateDefinition } from "./queues/queue-rules.ts";
export type { QueuePutOptions } from "./queues/queues.ts";
export { accepted, invalid, notFound, unusableUrl } from "./refusal.ts";
export type { LogReplayPlan } from "./replay-log/log-replays.ts";
export type { Displaced } from "./replay-log/log-rules.ts";
export { MOST_RETAINED, type RetainedMessage } from "./retained/retained.ts";
export { MOST_ORIGINS } from "./sources/origin-queue.ts";
export { replayMarkOf } from "./sources/replay-mark.ts";
export {
  type DeadLetter,
  type Drain,
  type DrainListener,
  type OriginState,
  REPLAY_HEADER,
  type SourceConnector,
  type SourceSettings,
  WIDEST_WINDOW,
} from "./sources/source-connector.ts";
export { type SourceRecord, type SourceStatus, watchMsOf } from "./sources/source-record.ts";
export type { WatchEnd, WatchedOrigin } from "./sources/watches.ts";
export {
  bodyTooLarge,
  type Confirm,
  type Placement,
  Router,
  type Stamp,
  sizeInWords,
  validatePublish,
} from "./spool/admission.ts";
export {
  type HeaderPairs,
  headerBytes,
  type Message,
  type MessageProperties,
  type MqttProperties,
  type Publication,
  pairsIfNeeded,
  toHeaders,
  toPairs,
  topicOf,
} from "./spool/message.ts";
export { bodyView, deliveryView, envelopeView } from "./spool/message-view.ts";
export { MOST_NAMED_QUEUES, type QueueMetrics, type WorkspaceMetrics } from "./stats/metrics.ts";
export { SAMPLE_EVERY_MS } from "./stats/sample.ts";
export { DAY_MS, isoTime } from "./time.ts";
export { SubscriptionTree } from "./topics/subscription-tree.ts";
export { type CoreDatabase, openDatabase } from "./tx.ts";
export type { Routes } from "./workspaces/workspace-record.ts";
export type { WorkspacePut } from "./workspaces/workspaces.ts";
