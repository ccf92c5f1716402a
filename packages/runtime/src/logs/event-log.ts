import { EVENTS_KEPT, type EventQuery, type LogEvent, type Page } from "@respool/contracts";
import {
  type BrokerEvent,
  isAtLeast,
  isoTime,
  levelOf,
  messageIdOf,
  readCursor,
  toPage,
} from "@respool/core";
import { eventText } from "./event-text.ts";

function concerns({ queue, detail }: BrokerEvent, typed: string): boolean {
  const isNamed = (name: string | null): boolean =>
    name === typed || name?.normalize() === typed.trim().normalize();
  return isNamed(queue) || (detail.event === "published" && detail.queues.some(({ name }) => isNamed(name)));
}

/** The latest events of one workspace, in memory. */
export class EventLog {
  readonly #ring: BrokerEvent[] = [];
  readonly #epoch: string;
  #added = 0;

  /** `startedAt` keeps a restarted server from repeating an id. */
  constructor(startedAt: number) {
    this.#epoch = startedAt.toString(36);
  }

  add(event: BrokerEvent): void {
    this.#ring[this.#added % EVENTS_KEPT] = event;
    this.#added += 1;
  }

  /** Newest first. */
  list({ messageId, queue, level = "debug", cursor, limit }: EventQuery): Page<LogEvent> {
    const before = Math.min(readCursor(cursor, 1)?.[0] ?? Infinity, this.#added);
    const found: { number: number; event: BrokerEvent }[] = [];
    for (let number = before - 1; number >= this.#added - this.#ring.length; number -= 1) {
      const event = this.#ring[number % EVENTS_KEPT];
      if (!event || !isAtLeast(levelOf(event.detail), level)) continue;
      if (queue !== undefined && !concerns(event, queue)) continue;
      if (messageId !== undefined && !(event.message && messageIdOf(event.message) === messageId.trim()))
        continue;
      found.push({ number, event });
    }
    return toPage(
      found,
      limit,
      ({ number }) => [number],
      ({ number, event: { at, queue, message, detail } }) => ({
        id: `${this.#epoch}.${number.toString(36)}`,
        at: isoTime(at),
        level: levelOf(detail),
        event: detail.event,
        messageId: message && messageIdOf(message),
        queue,
        text: eventText(detail),
      }),
    );
  }
}
