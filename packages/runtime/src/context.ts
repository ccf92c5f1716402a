import type { Core, OutputFactory, SourceConnector, Store } from "@respool/core";
import type { WebhookSender } from "./alerts/alerts.ts";
import type { Meters } from "./background/meters.ts";
import type { Signals } from "./background/signals.ts";
import type { Clock } from "./clock.ts";
import type { Dispatcher } from "./delivery/dispatcher.ts";
import type { Extenders } from "./delivery/extenders.ts";
import type { Presence } from "./delivery/presence.ts";
import type { DirectRelay } from "./direct/direct-relay.ts";
import type { Logger } from "./logs/log-writer.ts";
import type { Recorder } from "./logs/recorder.ts";
import type { Nodes } from "./nodes/nodes.ts";
import type { KnownQueues } from "./queues/known-queues.ts";

/** What every part of the broker works with. */
export interface Context {
  core: Core;
  store: Store;
  clock: Clock;
  outputs: OutputFactory;
  sources: SourceConnector;
  webhooks: WebhookSender;
  logger: Logger;
  recorder: Recorder;
  meters: Meters;
  nodes: Nodes;
  presence: Presence;
  directRelay: DirectRelay;
  knownQueues: KnownQueues;
  maxBodyBytes: number;

  /** By queue id, for the queues that are read on a socket. */
  dispatchers: Map<number, Dispatcher>;
  /** By queue id, for the queues in which a receipt has been extended. */
  extenders: Map<number, Extenders>;
  /** By queue id: something happened that may let a message be claimed. */
  queueSignals: Signals;
}
