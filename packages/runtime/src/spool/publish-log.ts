import type { Refusal } from "@respool/contracts";
import {
  type Confirm,
  eventIn,
  type Placement,
  type Publication,
  type Published,
  topicOf,
} from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Presence } from "../delivery/presence.ts";
import type { Reached } from "../direct/direct-bus.ts";
import type { Recorder } from "../logs/recorder.ts";

/** Of queues, and of direct subscribers. A fan-out to thousands must not make each line that long. */
const MOST_NAMED = 50;
/** A publisher that waits for room is refused again and again. */
const REFUSAL_QUIET_MS = 1_000;

export interface PublishLogHost {
  clock: Clock;
  recorder: Recorder;
  presence: Presence;
}

/** Tells the logs what became of publishes. */
export class PublishLog {
  readonly #host: PublishLogHost;
  readonly #workspace: { name: string };
  #lastRefusal = { text: "", at: 0 };

  constructor(host: PublishLogHost, workspace: { name: string }) {
    this.#host = host;
    this.#workspace = workspace;
  }

  confirmed(
    publications: readonly Publication[],
    confirms: readonly Confirm[],
    reached: readonly (Reached | undefined)[],
    by: string,
  ): void {
    const { recorder } = this.#host;
    const isConnected = this.#connectedNow();
    for (const [index, confirm] of confirms.entries()) {
      const publication = publications[index];
      if (!publication) continue;
      const { id: messageId, publishedAt, placements, logged } = confirm;
      const message = { messageId, publishedAt };
      const topic = topicOf(publication);
      if (confirm.repeated) {
        recorder.emit(this.#workspace, message, { event: "repeated", topic, by });
        continue;
      }
      const subscribers = reached[index] ?? [];
      const detail: Published = {
        event: "published",
        topic,
        size: publication.body.length,
        mode: publication.direct ? "direct" : "persistent",
        by,
        queues: placements
          .slice(0, MOST_NAMED)
          .map((one) => ({ name: one.queueName, fate: one.fate, connected: isConnected(one) })),
        queueCount: placements.length,
        subscribers: subscribers.slice(0, MOST_NAMED),
        subscriberCount: subscribers.length,
        logged,
      };
      recorder.addPublish(eventIn(this.#workspace, message, detail, publishedAt), publication);
      if (subscribers.length === 0 && placements.every(({ fate }) => fate === "pass-by"))
        recorder.emit(this.#workspace, message, { event: "no-subscriber", topic });
    }
  }

  refused(publications: readonly Publication[], { message: error }: Refusal, by: string): void {
    const { recorder, clock } = this.#host;
    const [first] = publications;
    const refusal = { text: `${by} ${error}`, at: clock.now() };
    const last = this.#lastRefusal;
    if (!first || (refusal.text === last.text && Math.abs(refusal.at - last.at) < REFUSAL_QUIET_MS)) return;
    this.#lastRefusal = refusal;
    recorder.emit(this.#workspace, null, {
      event: "refused",
      topic: topicOf(first),
      count: publications.length,
      by,
      error,
    });
  }

  /** Asks once for each queue of a batch. */
  #connectedNow(): (placement: Placement) => boolean {
    const known = new Map<number, boolean>();
    return ({ queueId, isOutputUp }) => {
      const connected = known.get(queueId) ?? isOutputUp ?? this.#host.presence.has(queueId);
      known.set(queueId, connected);
      return connected;
    };
  }
}
