import type { Core, OutputFactory, SourceConnector, Store } from "@respool/core";
import type { WebhookSender } from "./alerts/alerts.ts";
import type { Meters } from "./background/meters.ts";
import type { Clock } from "./clock.ts";
import type { Consumers } from "./delivery/consumers.ts";
import type { Presence } from "./delivery/presence.ts";
import type { DirectRelay } from "./direct/direct-relay.ts";
import type { Logger } from "./logs/log-writer.ts";
import type { Recorder } from "./logs/recorder.ts";
import type { Nodes } from "./nodes/nodes.ts";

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
  consumers: Consumers;
  maxBodyBytes: number;
}
