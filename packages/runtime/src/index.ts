export type { OpenCall } from "./access/live-access.ts";
export { SEND_TIMEOUT_MS, type WebhookSender } from "./alerts/alerts.ts";
export { KeyedMutex } from "./background/keyed-mutex.ts";
export { Meter, type SyncTaskName } from "./background/meters.ts";
export { Broker } from "./broker.ts";
export { ClientConnection, type Link, type Peer, peerAddress } from "./clients/connection.ts";
export {
  durableSubscriptionQueue,
  removeDurableSubscription,
  type TopicFilter,
  useDurableSubscription,
} from "./clients/durable-subscription.ts";
export { type Clock, systemClock } from "./clock.ts";
export type { Held } from "./delivery/delivery-window.ts";
export { type HeldDelivery, Reader } from "./delivery/reader.ts";
export {
  type DirectDelivery,
  type DirectSubscription,
  directView,
  MOST_WAITING_BYTES,
} from "./direct/direct-subscriber.ts";
export { failuresAsCsv } from "./export/csv.ts";
export type { Logger, LogWriter, LogWriters } from "./logs/log-writer.ts";
export { Nodes } from "./nodes/nodes.ts";
export { Rpc } from "./nodes/rpc.ts";
export { Publisher } from "./spool/publisher.ts";
export { type Workspace, Workspaces } from "./workspaces/workspaces.ts";
