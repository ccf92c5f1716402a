import type { ReceivedMessage } from "@respool/contracts";
import type { HeldDelivery, Reader } from "@respool/runtime";
import type { Rig } from "./rig.ts";
import { TestClient } from "./test-client.ts";

export interface Habits {
  crashesOn(body: string): boolean;
  restartMs: number;
  /** How long a bad message takes to crash it. It does nothing else meanwhile. */
  crashAfterMs?: number;
  /** It acknowledges once it has this many, or has had nothing for `flushMs`. */
  batch?: number;
  flushMs?: number;
  queues?: string[];
  /** With this it asks for so many at a time, and has no socket. */
  receives?: number;
}

interface Got {
  body: string;
  acknowledge(): Promise<unknown>;
}

/** A consumer that some messages crash, and that is then started again. It acts when `step` is called. */
export class FragileConsumer {
  readonly acknowledged: string[] = [];
  crashes = 0;
  readonly habits: Habits;
  readonly #rig: Rig;
  #client: TestClient | null = null;
  #inbox: Got[] = [];
  #handled: Got[] = [];
  #lastHandledAt = 0;
  #crashesAt: number | null = null;
  #startsAt = 0;

  constructor(rig: Rig, habits: Habits) {
    this.#rig = rig;
    this.habits = habits;
  }

  /** Says whether it did anything. */
  async step(): Promise<boolean> {
    const { crashesOn, crashAfterMs = 0, batch = 1, flushMs = Infinity, receives } = this.habits;
    const now = this.#rig.clock.now();
    if (now < this.#startsAt) return false;
    if (this.#crashesAt !== null) return now >= this.#crashesAt && this.#crash();
    if (!receives && !this.#client) return this.#connect();
    if (receives) this.#inbox = (await this.#rig.receive("q", receives)).map((one) => this.#received(one));
    const inbox = this.#inbox.splice(0);
    const settling: Promise<unknown>[] = [];
    for (const got of inbox) {
      if (crashesOn(got.body)) {
        this.#crashesAt = now + crashAfterMs;
        break;
      }
      this.#lastHandledAt = now;
      if (this.#handled.push(got) >= batch) settling.push(this.#flush());
    }
    if (this.#handled.length > 0 && now - this.#lastHandledAt >= flushMs && this.#crashesAt === null)
      settling.push(this.#flush());
    await Promise.all(settling);
    return inbox.length + settling.length > 0;
  }

  #received(message: ReceivedMessage): Got {
    return { body: message.body ?? "", acknowledge: () => this.#rig.ack("q", [message]) };
  }

  async #connect(): Promise<true> {
    this.#client = await TestClient.connect(this.#rig);
    for (const queue of this.habits.queues ?? ["q"]) {
      const got = ({ message, held }: HeldDelivery): Got => ({
        body: String(message.body),
        acknowledge: () => reader.settle(held, { kind: "delivered" }),
      });
      const reader: Reader = await this.#client.connection.consume(queue, {
        prefetch: 1_000,
        deliver: (some) => this.#inbox.push(...some.map(got)),
      });
    }
    return true;
  }

  #flush(): Promise<unknown> {
    const handled = this.#handled.splice(0);
    this.acknowledged.push(...handled.map(({ body }) => body));
    return Promise.all(handled.map((got) => got.acknowledge()));
  }

  async #crash(): Promise<true> {
    await this.#client?.connection.close();
    this.crashes += 1;
    this.#client = null;
    this.#inbox = [];
    this.#handled = [];
    this.#crashesAt = null;
    this.#startsAt = this.#rig.clock.now() + this.habits.restartMs;
    return true;
  }
}

/** Lets the consumers work, and time pass when they have nothing to do, until `isOver` or for `forMs`. */
export async function runConsumers(
  rig: Rig,
  consumers: FragileConsumer[],
  { isOver, forMs, stepMs }: { isOver(): Promise<boolean> | boolean; forMs: number; stepMs: number },
): Promise<void> {
  const endsAt = rig.clock.now() + forMs;
  while (rig.clock.now() < endsAt && !(await isOver())) {
    let isBusy = false;
    for (const consumer of consumers) isBusy = (await consumer.step()) || isBusy;
    await rig.advance(isBusy ? 0 : stepMs);
  }
}
