import { setTimeout as sleep } from "node:timers/promises";
import type { ApiClient } from "@respool/testing/clients/api-client";
import type { StoredRows } from "@respool/testing/stored-rows";
import type { Load } from "../load.ts";

/** One queue's hard case, with the ledger of its messages. Each message is known by its body. */
export abstract class Scenario {
  readonly violations = new Set<string>();
  /** What it has done, for the report. */
  readonly counts: Record<string, number> = {};
  protected readonly queue: string;
  protected readonly confirmed = new Set<string>();
  /** A consumer has acknowledged it, or a destination has answered 2xx. */
  protected readonly handled = new Set<string>();

  constructor(queue: string) {
    this.queue = queue;
  }

  abstract arrange(api: ApiClient): Promise<void>;

  /** Goes on from wherever a kill left it, and resolves when nothing is left to do. */
  abstract work(load: Load): Promise<void>;

  async close(): Promise<void> {}

  /** After each kill, and once more when the work is over. */
  judge(rows: StoredRows, isOver: boolean): void {
    const bodies = new Map(rows.messages.map(({ id, body }) => [id, `${body}`]));
    const copies = rows.copies.filter(({ queue }) => queue === this.queue);
    const places = new Map(copies.map(({ messageId, place }) => [bodies.get(messageId), place]));
    for (const body of this.confirmed) {
      const place = places.get(body);
      if (!place && !this.handled.has(body)) this.violate(`G2: ${body} is lost`);
      if (place === "failures" && !this.mayFail(body, isOver))
        this.violate(`G11: ${body} failed for no fault of its own`);
      if (isOver && place && place !== "failures") this.violate(`G2: ${body} is stranded in ${place}`);
    }
  }

  protected mayFail(_body: string, _isOver: boolean): boolean {
    return false;
  }

  protected violate(what: string): void {
    this.violations.add(`${what} (${this.queue})`);
  }

  protected count(what: string, more = 1): void {
    this.counts[what] = (this.counts[what] ?? 0) + more;
  }

  protected async publish(api: ApiClient, bodies: readonly string[]): Promise<void> {
    const messages = bodies.map((body) => ({ topic: this.queue, body, idempotencyKey: body }));
    await api.call("publishBatch", { body: { messages } });
    for (const body of bodies) this.confirmed.add(body);
  }

  protected async isEmpty(api: ApiClient): Promise<boolean> {
    const { stats } = await api.call("getQueue", { params: { name: this.queue } });
    return stats.waiting + stats.inFlight + stats.hidden === 0;
  }
}

export function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix} ${index + 1}`);
}

/** Rejects at the kill. */
export async function until(load: Load, holds: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await holds())) {
    if (!load.isRunning) throw new Error("The server was killed.");
    await sleep(20);
  }
}
