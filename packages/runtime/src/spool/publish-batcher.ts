import { LIMITS, MB, type Published, Refusal } from "@respool/contracts";
import { headerBytes, type Publication, sizeInWords } from "@respool/core";
import { commitWindow } from "@respool/store";
import type { Publisher } from "./publisher.ts";

/** What a connection may have waiting for room in a full queue, beyond one message of any size. */
const MOST_HELD_BYTES = 16 * MB;
const BYTES_PER_COMMIT = 4 * MB;
/** What a waiting message costs in memory beside its body and headers. */
const OVERHEAD_BYTES = 1_024;
const POLL_MS = 1_000;

interface Pending {
  publications: readonly Publication[];
  waitForRoom: boolean;
  bytes: number;
  resolve: (published: Published[]) => void;
  reject: (error: unknown) => void;
}

interface BatcherTarget {
  publisher: Publisher;
  awaitChange(after: string | undefined, waitMs: number, gone?: AbortSignal): Promise<{ revision: string }>;
}

export interface BatcherLink {
  /** The commits are behind the socket, or have caught up. */
  pauseReading(paused: boolean): void;
  end(why: Refusal): void;
}

function ended(): Refusal {
  return new Refusal("unavailable", "The connection ended before there was room for this message.");
}

/** Publishes one connection's messages in the order in which they came, and as many as it can together. */
export class PublishBatcher {
  readonly #workspace: BatcherTarget;
  readonly #sender: string;
  readonly #link: BatcherLink;
  readonly #closing = new AbortController();
  #pending: Pending[] = [];
  #bytes = 0;
  #running: Promise<void> | null = null;
  #waitingForRoom = false;
  #paused = false;

  constructor(workspace: BatcherTarget, sender: string, link: BatcherLink) {
    this.#workspace = workspace;
    this.#sender = sender;
    this.#link = link;
  }

  /** All or none. With `waitForRoom`, a full queue holds back this and all that follows it. */
  publish(publications: readonly Publication[], waitForRoom: boolean): Promise<Published[]> {
    const bytes = publications.reduce(
      (sum, { body, headers }) => sum + body.length + headerBytes(headers) + OVERHEAD_BYTES,
      0,
    );
    return new Promise((resolve, reject) => {
      this.#pending.push({ publications, waitForRoom, bytes, resolve, reject });
      this.#bytes += bytes;
      this.#running ??= this.#run();
      this.#regulate();
    });
  }

  /** Publishes what it has, but for what would have to wait for room. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  #regulate(): void {
    // While a queue is full the socket must be read, as this client's acknowledgements may be what makes room.
    const paused = !this.#waitingForRoom && this.#bytes > 2 * BYTES_PER_COMMIT;
    if (paused !== this.#paused) this.#link.pauseReading(paused);
    this.#paused = paused;
    if (this.#waitingForRoom && this.#bytes - (this.#pending[0]?.bytes ?? 0) > MOST_HELD_BYTES) {
      const limit = sizeInWords(MOST_HELD_BYTES);
      this.#link.end(
        new Refusal(
          "queue-full",
          `A queue is full, and over ${limit} were sent without waiting for a confirm. The unconfirmed messages were not stored.`,
        ),
      );
    }
  }

  /** The first pending publishes that fit into one batch. */
  #nextBatch(): Pending[] {
    let messages = 0;
    let bytes = 0;
    const end = this.#pending.findIndex((one, index) => {
      messages += one.publications.length;
      bytes += one.bytes;
      return index > 0 && (messages > LIMITS.batchMessages || bytes > BYTES_PER_COMMIT);
    });
    return this.#pending.slice(0, end === -1 ? undefined : end);
  }

  async #run(): Promise<void> {
    // A batch is refused whole. Halving it finds the publish that is at fault, and lets the others through.
    let most = Infinity;
    for (let [first] = this.#pending; first; [first] = this.#pending) {
      // A socket is read in chunks. Those of one turn make one batch.
      await commitWindow.handOver();
      let batch = this.#nextBatch().slice(0, most);
      const { revision } = await this.#workspace.awaitChange(undefined, 0);
      try {
        const published = await this.#workspace.publisher.publish(
          batch.flatMap(({ publications }) => publications),
          this.#sender,
        );
        let from = 0;
        for (const { publications, resolve } of batch) {
          resolve(published.slice(from, from + publications.length));
          from += publications.length;
        }
        most *= 2;
      } catch (error) {
        most = Math.ceil(batch.length / 2);
        // What is `unavailable` may have been stored. Another try would store it twice, or deny that it was.
        if (batch.length > 1 && error instanceof Refusal && error.code !== "unavailable") continue;
        const waits = first.waitForRoom && error instanceof Refusal && error.code === "queue-full";
        if (waits && (await this.#waitForRoom(revision))) continue;
        // Nothing may overtake the message that found no room.
        if (waits) batch = this.#pending;
        for (const { reject } of batch) reject(waits ? ended() : error);
      }
      this.#pending = this.#pending.slice(batch.length);
      for (const { bytes } of batch) this.#bytes -= bytes;
      this.#waitingForRoom = false;
      this.#regulate();
    }
    this.#running = null;
  }

  /** False if the connection has ended. */
  async #waitForRoom(revision: string): Promise<boolean> {
    this.#waitingForRoom = true;
    this.#regulate();
    await this.#workspace.awaitChange(revision, POLL_MS, this.#closing.signal);
    return !this.#closing.signal.aborted;
  }
}
