import { ERROR_CLASSES, Refusal } from "@respool/contracts";
import { invalid, type Outcome, type Publication } from "@respool/core";
import { type Clock, failedOutcome } from "@respool/runtime";
import { type Frame, flag, quoted } from "./frame.ts";
import { openQueue } from "./open-queue.ts";
import { publicationOf } from "./publication.ts";
import type { Replies } from "./replies.ts";
import { type Client, DELIVERED } from "./subscription.ts";
import { Subscriptions } from "./subscriptions.ts";
import { Transactions } from "./transactions.ts";

const MOST_KNOWN_QUEUES = 1_000;
/** How long a connection that has ended waits for a commit, which may itself be waiting for room. */
const LAST_COMMIT_MS = 2_000;

function nackOutcome(frame: Frame): Outcome {
  const given = frame.values.get("error-class") ?? "transient";
  const errorClass = ERROR_CLASSES.find((one) => one === given);
  if (!errorClass) throw invalid("error-class", 'must be "permanent" or "transient"');
  return failedOutcome({
    error: frame.values.get("error") || null,
    errorClass: flag(frame, "requeue") === false ? "permanent" : errorClass,
  });
}

/** Carries out the frames of a client that has signed in ("Client Frames"). */
export class Commands {
  readonly subscriptions: Subscriptions;
  readonly #client: Client;
  readonly #replies: Replies;
  readonly #clock: Clock;
  readonly #transactions = new Transactions();
  readonly #knownQueues = new Set<string>();
  #lastCommit: Promise<unknown> | null = null;
  #closing: Promise<void> | null = null;

  constructor(client: Client, replies: Replies, clock: Clock) {
    this.subscriptions = new Subscriptions(client);
    this.#client = client;
    this.#replies = replies;
    this.#clock = clock;
  }

  /** Throws a refusal. The next frame must wait for a promise that this returns. */
  run(frame: Frame): Promise<void> | undefined {
    switch (frame.command) {
      case "SEND":
        return this.#send(frame);
      case "ACK":
        return this.#answer(frame, this.#acknowledge(frame, DELIVERED));
      case "NACK":
        return this.#answer(frame, this.#acknowledge(frame, nackOutcome(frame)));
      case "SUBSCRIBE":
        return this.subscriptions.add(frame).then(() => this.#answer(frame));
      case "UNSUBSCRIBE":
        return (
          this.subscriptions.removeDurable(frame)?.then(() => this.#answer(frame)) ??
          this.#answer(frame, this.subscriptions.remove(frame))
        );
      case "BEGIN":
        this.#transactions.begin(frame);
        return this.#answer(frame);
      case "COMMIT":
        return this.#answer(frame, this.#commit(frame));
      case "ABORT":
        this.#transactions.abort(frame);
        return this.#answer(frame);
      case "CONNECT":
      case "STOMP":
        throw new Refusal("invalid", "This connection has signed in already.");
      default:
        throw new Refusal("invalid", `${quoted(frame.command)} is not a command of a STOMP client.`);
    }
  }

  setWritable(writable: boolean): void {
    this.#client.connection.setWritable(writable && !this.#closing);
  }

  /** Resolves when all that the client sent is on disk, or refused. */
  close(): Promise<void> {
    const { connection } = this.#client;
    const lastCommit = this.#lastCommit;
    connection.setWritable(false);
    this.#closing ??= lastCommit
      ? new Promise<void>((resolve) => {
          const cancel = this.#clock.after(LAST_COMMIT_MS, resolve);
          void lastCommit.then(cancel).then(resolve);
        }).then(() => connection.close())
      : connection.close();
    return this.#closing;
  }

  #answer(frame: Frame, work?: Promise<unknown>): undefined {
    this.#replies.add(frame, work);
  }

  #send(frame: Frame): Promise<void> | undefined {
    const { connection } = this.#client;
    const publication = publicationOf(frame, this.#clock.now());
    const { to } = publication;
    if ("topic" in to || this.#knownQueues.has(to.queue)) return this.#publish(frame, publication);
    connection.authorise("messages:publish");
    if (this.#knownQueues.size >= MOST_KNOWN_QUEUES) this.#knownQueues.clear();
    this.#knownQueues.add(to.queue);
    return openQueue(connection, to.queue).then(() => this.#publish(frame, publication));
  }

  #publish(frame: Frame, publication: Publication): undefined {
    const { connection } = this.#client;
    if (this.#closing) return;
    if (!frame.values.has("transaction"))
      return this.#answer(frame, connection.publish([publication], { waitForRoom: true }));
    connection.authorise("messages:publish");
    this.#transactions.holdPublication(frame, publication);
    return this.#answer(frame);
  }

  #acknowledge(frame: Frame, outcome: Outcome): Promise<unknown> | undefined {
    const acknowledgement = this.subscriptions.acknowledgement(frame, outcome);
    if (!acknowledgement) return undefined;
    if (!frame.values.has("transaction")) return acknowledgement.subscription.settle(acknowledgement);
    this.#transactions.holdAcknowledgement(frame, acknowledgement);
    return undefined;
  }

  /** The messages are stored first, so that a crash between the two steps repeats work and loses none. */
  #commit(frame: Frame): Promise<unknown> {
    const { publications, acknowledgements } = this.#transactions.end(frame);
    if (acknowledgements.some(({ subscription, sent }) => sent && subscription.hasEnded))
      throw invalid(
        "transaction",
        "acknowledges a message that went back at UNSUBSCRIBE. Commit before that",
      );
    const published =
      publications.length > 0
        ? this.#client.connection.publish(publications, { waitForRoom: true })
        : undefined;
    const committed = Promise.all([
      published,
      ...acknowledgements.map((one) => one.subscription.settle(one, published)),
    ]);
    if (published && acknowledgements.length > 0) this.#lastCommit = committed.catch(() => undefined);
    return committed;
  }
}
