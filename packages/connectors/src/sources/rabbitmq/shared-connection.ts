import type { Clock } from "@respool/runtime";
import type { ChannelModel } from "amqplib";
import { Routes } from "./routes.ts";

/** The connection of several senders. It opens when one needs it, and ends with the last of them. */
export class SharedConnection {
  /** It takes no new sender and no new message. */
  isRetired = false;
  fault: Error | undefined;
  /** Why RabbitMQ has stopped reading from it, while it has. */
  blockedFor: string | null = null;
  readonly routes: Routes;
  readonly #connect: (signal: AbortSignal) => Promise<ChannelModel>;
  readonly #abort = new AbortController();
  readonly #senders = new Set<object>();
  #model: Promise<ChannelModel> | null = null;

  constructor(connect: (signal: AbortSignal) => Promise<ChannelModel>, clock: Clock) {
    this.routes = new Routes(clock);
    this.#connect = connect;
  }

  open(): Promise<ChannelModel> {
    if (this.#model) return this.#model;
    const retire = (fault?: Error): void => {
      this.isRetired = true;
      this.fault ??= fault;
    };
    this.#model = this.#connect(this.#abort.signal);
    this.#model.then(
      (model) =>
        model
          .on("error", retire)
          .on("close", retire)
          .on("blocked", (reason: string) => (this.blockedFor = reason))
          .on("unblocked", () => (this.blockedFor = null)),
      retire,
    );
    return this.#model;
  }

  join(sender: object): void {
    this.#senders.add(sender);
  }

  leave(sender: object, { mayBeStuck }: { mayBeStuck: boolean }): void {
    this.#senders.delete(sender);
    if (mayBeStuck || this.#senders.size === 0) this.isRetired = true;
    if (this.#senders.size > 0) return;
    // Saying goodbye keeps a warning out of RabbitMQ's log. The answer is not worth waiting for.
    this.#model?.then((model) => model.close()).catch(() => {});
    setImmediate(() => setImmediate(() => this.#abort.abort()));
  }
}
