import { MB, Refusal } from "@respool/contracts";
import { overflowNeedBytes, overflowRoomBytes } from "../overflow/overflow-room.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { usage } from "../queues/queue-rules.ts";
import type { WorkspaceRecord } from "../workspaces/workspace-record.ts";
import { type Publication, storedBytes } from "./message.ts";

/** What becomes of one queue's copy of a message. */
export interface Placement {
  queue: QueueRecord;
  fate: "enter" | "overflow" | "drop" | "pass-by";
  /** It is dropped as an absent subscriber's. */
  isAbsent?: true;
}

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
  readonly #isOfAbsentSubscriber: (queueId: number) => boolean;
  #spoolRoomBytes: number;
  #overflowRoomBytes: number;

  constructor(workspace: WorkspaceRecord, isOfAbsentSubscriber: (queueId: number) => boolean) {
    this.#isOfAbsentSubscriber = isOfAbsentSubscriber;
    this.#workspace = workspace;
    this.#spoolRoomBytes = spoolRoomBytes(workspace);
    this.#overflowRoomBytes = overflowRoomBytes(workspace);
  }

  place(publication: Publication, queues: readonly QueueRecord[]): Placement[] | Refusal {
    const size = storedBytes(publication);
    const placements: Placement[] = [];
    let overflowing = 0;
    for (const queue of queues) {
      const sizeInOverflow = overflowNeedBytes(size, overflowing + 1);
      if (this.#givesWay(queue, size, sizeInOverflow)) {
        placements.push({ queue, fate: "drop", isAbsent: true });
        continue;
      }
      const fate = this.#fate(publication, queue, size, sizeInOverflow);
      if (fate instanceof Refusal) return fate;
      if (fate === "overflow") overflowing += 1;
      placements.push({ queue, fate });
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
    return needsReserve && this.#isOfAbsentSubscriber(queue.id);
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
