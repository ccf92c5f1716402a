import { type LogSettings, logSettings } from "@respool/contracts";
import type { Publication } from "@respool/core";
import {
  type BrokerEvent,
  type EventDetail,
  type EventScope,
  eventIn,
  isAtLeast,
  levelOf,
  type MessageRef,
} from "@respool/core";
import type { Clock } from "../clock.ts";
import { EventLog } from "./event-log.ts";
import { generalLine, messageLine } from "./log-lines.ts";
import type { LogWriters } from "./log-writer.ts";

/** Collects what happens, and hands it to the three logs of this process, once a turn of the event loop. */
export class Recorder {
  readonly writers: LogWriters;
  readonly #clock: Clock;
  readonly #eventLogs = new Map<string, EventLog>();
  #settings: LogSettings = logSettings.parse({});
  /** Kept apart and written first: the commit that stores a message may also hand it out, and says so sooner. */
  #publishes: { event: BrokerEvent; publication: Publication }[] = [];
  #others: BrokerEvent[] = [];
  #flushing: Promise<void> | null = null;

  constructor(clock: Clock, writers: LogWriters) {
    this.#clock = clock;
    this.writers = writers;
  }

  get settings(): LogSettings {
    return this.#settings;
  }

  /** Null when nothing is left to hand over. */
  get flushing(): Promise<void> | null {
    return this.#flushing;
  }

  configure(settings: LogSettings): void {
    this.#flush();
    this.#settings = settings;
    this.writers.generalLog.sendTo(settings.level === "silent" ? "off" : settings.generalLog);
    this.writers.messageAudit.sendTo(settings.messageAudit);
    if (!settings.eventLog) this.#eventLogs.clear();
  }

  eventLogOf(workspace: string): EventLog {
    let log = this.#eventLogs.get(workspace);
    if (!log) {
      log = new EventLog(this.#clock.now());
      this.#eventLogs.set(workspace, log);
    }
    return log;
  }

  emit(scope: EventScope, about: MessageRef | null, detail: EventDetail): void {
    this.add([eventIn(scope, about, detail, this.#clock.now())]);
  }

  add(events: readonly BrokerEvent[]): void {
    if (events.length === 0) return;
    for (const event of events) this.#others.push(event);
    this.#flushSoon();
  }

  addPublish(event: BrokerEvent, publication: Publication): void {
    this.#publishes.push({ event, publication });
    this.#flushSoon();
  }

  #flushSoon(): void {
    this.#flushing ??= new Promise(setImmediate).then(() => {
      this.#flushing = null;
      this.#flush();
    });
  }

  #flush(): void {
    const { level, generalLog, messageAudit, messageAuditBodies, eventLog } = this.#settings;
    const publishes = this.#publishes;
    const lines: string[] = [];
    const take = (event: BrokerEvent, publication?: Publication): void => {
      const own = levelOf(event.detail);
      if (generalLog !== "off" && isAtLeast(own, level)) lines.push(generalLine(event, publication));
      if (eventLog && (own !== "debug" || level === "debug")) this.eventLogOf(event.workspace).add(event);
    };
    for (const { event, publication } of publishes) take(event, publication);
    for (const event of this.#others) take(event);
    this.#publishes = [];
    this.#others = [];
    if (lines.length > 0) this.writers.generalLog.write(lines);
    if (messageAudit !== "off" && publishes.length > 0)
      this.writers.messageAudit.write(
        publishes.map(({ event, publication }) => messageLine(event, publication, messageAuditBodies)),
      );
  }
}
