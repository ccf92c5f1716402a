import { KB, LIMITS, MB, Refusal } from "@respool/contracts";
import type { Published } from "../logs/events.ts";
import { overflowNeedBytes, overflowRoomBytes } from "../overflow/overflow-record.ts";
import { noSuchQueue } from "../queues/find-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { usage } from "../queues/queue-rules.ts";
import { invalid } from "../refusal.ts";
import { SubscriptionTree } from "../topics/subscription-tree.ts";
import type { Routes, WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { headerBytes, type Publication, type RoutedPublication, topicOf } from "./message.ts";

// What is decided about a message before it is stored: is it within the limits, which queues is it for, do they have room.

export function sizeInWords(bytes: number): string {
  if (bytes % MB === 0) return `${bytes / MB} MB`;
  return bytes % KB === 0 ? `${bytes / KB} KB` : `${bytes} bytes`;
}

export function bodyTooLarge(maxBodyBytes: number, which = "The body"): Refusal {
  return new Refusal(
    "too-large",
    `${which} is over the limit of ${sizeInWords(maxBodyBytes)}. Send less, or start the server with a higher --max-body-mb.`,
  );
}

function validateBatchLength(length: number): Refusal | null {
  if (length <= LIMITS.batchMessages) return null;
  return new Refusal(
    "too-large",
    `messages holds ${length} messages, and the limit for a batch is ${LIMITS.batchMessages}. Send several batches.`,
  );
}

export function validatePublish(publications: readonly Publication[], maxBodyBytes: number): Refusal | null {
  let batchBytes = 0;
  for (const [index, { body, headers, direct, deliverToOne }] of publications.entries()) {
    const place = publications.length > 1 ? ` of messages.${index}` : "";
    batchBytes += body.length;
    if (body.length > maxBodyBytes) return bodyTooLarge(maxBodyBytes, `The body${place}`);
    if (headerBytes(headers) > LIMITS.headerBytes) {
      const limit = sizeInWords(LIMITS.headerBytes);
      return new Refusal(
        "too-large",
        `The headers${place} are over the limit of ${limit}. Move data to the body.`,
      );
    }
    if (deliverToOne && !direct) return invalid(`deliverToOne${place}`, 'is only for the mode "direct"');
  }
  if (publications.length > 1 && batchBytes > LIMITS.batchBytes) {
    const limit = sizeInWords(LIMITS.batchBytes);
    return new Refusal(
      "too-large",
      `The bodies are over the limit of ${limit} for a batch. Send several batches.`,
    );
  }
  return validateBatchLength(publications.length);
}

/** Finds the queues of each message, by one version of a workspace's settings. */
export class Router {
  readonly settingsVersion: number;
  readonly #subscriberQueueIds: ReadonlySet<number>;
  readonly #byName = new Map<string, number>();
  readonly #tree = new SubscriptionTree<number>();
  readonly #logFilter: SubscriptionTree<true> | null;

  constructor({ settingsVersion, queues, subscriberQueueIds, logSubscriptions }: Routes) {
    this.#logFilter =
      logSubscriptions.length === 0 ? null : new SubscriptionTree<true>().add(true, logSubscriptions);
    this.settingsVersion = settingsVersion;
    this.#subscriberQueueIds = new Set(subscriberQueueIds);
    for (const { id, name, subscriptions, syntax } of queues) {
      this.#byName.set(name, id);
      this.#tree.add(id, subscriptions, syntax);
    }
  }

  route(publications: readonly Publication[]): RoutedPublication[] | Refusal {
    const routed: RoutedPublication[] = [];
    for (const publication of publications) {
      const { to } = publication;
      const matchesLogFilter = this.#logFilter?.match(topicOf(publication)).has(true) ?? false;
      if ("topic" in to) {
        routed.push({ publication, matchesLogFilter, queueIds: [...this.#tree.match(to.topic).keys()] });
        continue;
      }
      const queueId = this.#byName.get(to.queue);
      if (queueId === undefined) return noSuchQueue(to.queue);
      routed.push({ publication, matchesLogFilter, queueIds: [queueId] });
    }
    return routed;
  }

  /** Those of their queues that hold a client's subscription while it is away. */
  subscriberQueuesOf(messages: readonly RoutedPublication[]): Set<number> {
    const found = new Set<number>();
    if (this.#subscriberQueueIds.size === 0) return found;
    for (const { queueIds } of messages)
      for (const id of queueIds) if (this.#subscriberQueueIds.has(id)) found.add(id);
    return found;
  }
}

/** What becomes of one queue's copy of a message. */
export interface Placement {
  queueId: number;
  queueName: string;
  /** Null if the queue has no output. */
  isOutputUp: boolean | null;
  fate: Published["queues"][number]["fate"];
  /** It is dropped as an absent subscriber's. */
  isAbsent: boolean;
}

function placement(
  { id, name, config, health }: QueueRecord,
  fate: Placement["fate"],
  isAbsent = false,
): Placement {
  return { queueId: id, queueName: name, isOutputUp: config.output && !health.down, fate, isAbsent };
}

export interface Confirm {
  id: number;
  publishedAt: number;
  queues: number;
  placements: readonly Placement[];
  /** The replay log took it. */
  logged: boolean;
  /** Under the workspace's policy, which is the one that holds for direct subscribers. */
  lifetimeMs: number | null;
  /** Its idempotency key was known, and nothing was stored. */
  repeated: boolean;
}

/** What a direct subscriber needs of a confirm. */
export type Stamp = Pick<Confirm, "id" | "publishedAt" | "lifetimeMs">;

export function isStored({ fate }: Placement): boolean {
  return fate === "enter" || fate === "overflow";
}

/** The replay log gives way first, so what only it holds counts as room. */
export function spoolRoomBytes({ settings, counts }: WorkspaceRecord): number {
  return (settings.maxSpoolMb ?? Infinity) * MB - (counts.bytes - counts.logOnlyBytes);
}

/** Of the spool's quota and of Overflow. Absent subscribers leave it free, or they would stop everyone else. */
const RESERVED_SHARE = 0.1;

/** Places the messages of one publish, keeping count of the room that its earlier messages took. */
export class Admission {
  readonly #workspace: WorkspaceRecord;
  readonly #queueRoom = new Map<QueueRecord, { messages: number; bytes: number }>();
  readonly #absentQueueIds: ReadonlySet<number>;
  #spoolRoomBytes: number;
  #overflowRoomBytes: number;

  constructor(workspace: WorkspaceRecord, absentQueueIds: ReadonlySet<number>) {
    this.#absentQueueIds = absentQueueIds;
    this.#workspace = workspace;
    this.#spoolRoomBytes = spoolRoomBytes(workspace);
    this.#overflowRoomBytes = overflowRoomBytes(workspace);
  }

  place(publication: Publication, size: number, queues: readonly QueueRecord[]): Placement[] | Refusal {
    const placements: Placement[] = [];
    let overflowing = 0;
    for (const queue of queues) {
      const sizeInOverflow = overflowNeedBytes(size, overflowing + 1);
      if (this.#givesWay(queue, size, sizeInOverflow)) {
        placements.push(placement(queue, "drop", true));
        continue;
      }
      const fate = this.#fate(publication, queue, size, sizeInOverflow);
      if (fate instanceof Refusal) return fate;
      if (fate === "overflow") overflowing += 1;
      placements.push(placement(queue, fate));
    }
    if (placements.some(isStored)) this.#spoolRoomBytes -= size;
    if (overflowing > 0) this.#overflowRoomBytes -= overflowNeedBytes(size, overflowing);
    return placements;
  }

  /** An operator who sets a subscriber's queue to `whenFull: "reject"` prefers the refusal. */
  #givesWay(queue: QueueRecord, size: number, sizeInOverflow: number): boolean {
    if (queue.config.whenFull === "reject" || !queue.config.incoming) return false;
    const { maxSpoolMb, overflow } = this.#workspace.settings;
    const room = this.#roomIn(queue);
    const needsOverflow = room.messages < 1 || room.bytes < size;
    const needsReserve =
      this.#spoolRoomBytes - size < (maxSpoolMb ?? 0) * MB * RESERVED_SHARE ||
      (needsOverflow &&
        (!overflow.enabled ||
          this.#overflowRoomBytes - sizeInOverflow < overflow.maxSpoolMb * MB * RESERVED_SHARE));
    return needsReserve && this.#absentQueueIds.has(queue.id);
  }

  #fate(
    { direct, to }: Publication,
    queue: QueueRecord,
    size: number,
    sizeInOverflow: number,
  ): Placement["fate"] | Refusal {
    if ("queue" in to && queue.config.type === "topic-endpoint") return notByName(queue);
    if (!queue.config.incoming) return "topic" in to ? "pass-by" : incomingOff(queue);
    if (size > this.#spoolRoomBytes) return direct ? "drop" : spoolFull(this.#workspace);

    const room = this.#roomIn(queue);
    if (room.messages >= 1 && room.bytes >= size) {
      room.messages -= 1;
      room.bytes -= size;
      return "enter";
    }
    if (queue.config.whenFull === "reject" && !direct) return queueFull(queue, room.messages < 1);
    if (!this.#workspace.settings.overflow.enabled) return "drop";
    if (sizeInOverflow > this.#overflowRoomBytes) return direct ? "drop" : overflowFull(queue);
    return "overflow";
  }

  #roomIn(queue: QueueRecord): { messages: number; bytes: number } {
    const { config } = queue;
    const room = this.#queueRoom.get(queue) ?? {
      messages: (config.maxMessages ?? Infinity) - usage(queue).messages,
      bytes: config.maxSpoolMb * MB - usage(queue).bytes,
    };
    this.#queueRoom.set(queue, room);
    return room;
  }
}

function notByName({ name }: QueueRecord): Refusal {
  return new Refusal(
    "topic-endpoint",
    `${JSON.stringify(name)} is a topic endpoint, and cannot be sent to by name. Publish to its topic.`,
  );
}

function incomingOff({ name }: QueueRecord): Refusal {
  return new Refusal(
    "incoming-off",
    `The queue ${JSON.stringify(name)} takes no messages. Turn its "incoming" on.`,
  );
}

function queueFull({ name, config }: QueueRecord, byCount: boolean): Refusal {
  const limit = byCount ? `maxMessages of ${config.maxMessages}` : `maxSpoolMb of ${config.maxSpoolMb}`;
  return new Refusal(
    "queue-full",
    `The queue ${JSON.stringify(name)} has no room for this under its ${limit}. Nothing was stored. Try again when it has drained, or raise the limit.`,
  );
}

function overflowFull({ name }: QueueRecord): Refusal {
  return new Refusal(
    "overflow-full",
    `The queue ${JSON.stringify(name)} is full, and so is Overflow. Nothing was stored. Drain the queue, or raise the workspace's overflow.maxSpoolMb.`,
  );
}

function spoolFull({ name, settings }: WorkspaceRecord): Refusal {
  return new Refusal(
    "spool-full",
    `The workspace ${JSON.stringify(name)} has no room for this under its maxSpoolMb of ${settings.maxSpoolMb}. Nothing was stored. Consume or discard messages, or raise the quota.`,
  );
}
