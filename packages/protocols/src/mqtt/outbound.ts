import { entriesInDoubt, failedOutcome, type Outcome, type SentPacket, withoutMessage } from "@respool/core";
import type { ClientConnection, Clock } from "@respool/runtime";
import type { Fields } from "./codec/fields.ts";
import { ACK_CODES, RELEASE_CODES, type Reason, readAck } from "./codec/read-packets.ts";
import type { PacketState } from "./packet-state.ts";
import type { Addressed, PacketWriter } from "./packet-writer.ts";
import { REASON } from "./reason-codes.ts";

type Settle = (outcome: Outcome) => Promise<unknown>;

export interface Offer extends Addressed {
  /** As in a sent packet. Null for a direct message. */
  source: SentPacket["source"];
  /** For a message from a queue. */
  settle: Settle | null;
  /** Called as it gets its packet id, so what this changes in the packet state is saved with that. */
  onNumbered?(): void;
}

interface Numbered {
  offer: Offer;
  packetId: number;
  repeated: boolean;
}

const DELIVERED: Outcome = { kind: "delivered" };
const RELEASE: Outcome = { kind: "release" };

/** MQTT 5, 3.4.2.1. */
const REFUSALS: Readonly<Record<number, string>> = {
  [REASON.unspecified]: "Unspecified error",
  [REASON.implementationSpecific]: "Implementation specific error",
  [REASON.notAuthorized]: "Not authorized",
  [REASON.topicInvalid]: "Topic name invalid",
  [REASON.packetIdInUse]: "Packet identifier in use",
  [REASON.quotaExceeded]: "Quota exceeded",
  [REASON.payloadFormatInvalid]: "Payload format invalid",
};

/** The client's words for not taking a message, if it does not. */
function refusalIn({ reasonCode, properties }: Reason): string | null {
  const name = REFUSALS[reasonCode];
  return name === undefined ? null : properties.reasonString || name;
}

/** Sends a session's messages in order, and no more at once than its client takes (MQTT 5, 4.9). */
export class Outbound {
  readonly window: number;
  readonly #connection: ClientConnection;
  readonly #writer: PacketWriter;
  readonly #packets: PacketState;
  readonly #clock: Clock;
  // A Set keeps its order, and gives up its first without moving the rest.
  readonly #waiting = new Set<Offer>();
  /** By packet id, those that this connection has yet to see completed. */
  readonly #inFlight = new Map<number, Settle | null>();
  /** By source, those that an earlier connection left unacknowledged. */
  readonly #earlier = new Map<SentPacket["source"], SentPacket>();
  #unsaved: Numbered[] = [];
  #saving = false;
  #onRoom: (() => void) | null = null;
  #writable = true;
  #taking = true;
  #state: "new" | "open" | "closed" = "new";

  constructor(
    connection: ClientConnection,
    writer: PacketWriter,
    packets: PacketState,
    clock: Clock,
    window: number,
  ) {
    this.window = window;
    this.#connection = connection;
    this.#writer = writer;
    this.#packets = packets;
    this.#clock = clock;
    for (const packet of [...packets.sent.values()]) {
      if (packet.source === null) continue;
      // A retained message may have been under way twice, and is repeated once.
      this.abandon(packet.source);
      this.#earlier.set(packet.source, packet);
    }
  }

  /** The topics of the retained messages that must be sent again. */
  get earlierRetained(): string[] {
    return [...this.#earlier.keys()].filter((source) => typeof source === "string");
  }

  /** As `entriesInDoubt`, less those whose PUBREC has come and is on its way to the disk. */
  get inDoubt(): number[] {
    return entriesInDoubt(
      [...this.#packets.sent.values()].filter(({ packetId }) => this.#inFlight.get(packetId)),
    );
  }

  /** Whether an earlier connection left this entry unacknowledged. */
  mustRepeat(entryId: number): boolean {
    return this.#earlier.has(entryId);
  }

  /** MQTT 5, 4.4: a resumed session repeats its PUBRELs. Its messages repeat as their queues give them back. */
  start(): void {
    if (this.#state !== "new") return;
    this.#state = "open";
    for (const { packetId, source } of this.#packets.sent.values()) {
      if (source !== null) continue;
      this.#inFlight.set(packetId, null);
      this.#writer.ack("pubrel", packetId);
    }
    this.#pump();
  }

  /** Before `start`: a message that was under way will not be sent again. */
  abandon(source: string | number): void {
    const packet = this.#earlier.get(source);
    if (!packet) return;
    this.#earlier.delete(source);
    this.#packets.sent.delete(packet.packetId);
    for (const rest of withoutMessage(packet)) this.#packets.sent.set(rest.packetId, rest);
  }

  offer(offers: readonly Offer[]): void {
    for (const offer of offers) {
      if (this.#state === "closed") void offer.settle?.(RELEASE);
      else this.#waiting.add(offer);
    }
    this.#pump();
  }

  setWritable(writable: boolean): void {
    this.#writable = writable;
    this.#pump();
  }

  /** For one caller at a time. Resolves when nothing waits, with false if the connection has ended. */
  async room(): Promise<boolean> {
    if (this.#waiting.size > 0) await new Promise<void>((resolve) => (this.#onRoom = resolve));
    return this.#state !== "closed";
  }

  /** A PUBACK, or with `qos` 2 a PUBREC. */
  onAck(fields: Fields, qos: 1 | 2): void {
    const ack = readAck(fields, this.#writer.version, ACK_CODES);
    const { packetId } = ack;
    const refusal = refusalIn(ack);
    const packet = this.#packets.sent.get(packetId);
    if (packet?.qos !== qos) {
      if (qos === 2 && refusal === null) this.#writer.ack("pubrel", packetId, REASON.packetIdNotFound);
      return;
    }
    const settle = this.#inFlight.get(packetId);
    // It is about to be sent again, and the client will then answer again.
    if (settle === undefined) return;
    const outcome = refusal === null ? DELIVERED : failedOutcome({ error: refusal, errorClass: "permanent" });
    if (qos === 1 || refusal !== null) {
      void settle?.(outcome);
      this.#finish(packetId);
      return;
    }
    const isSettling = settle === null && typeof packet.source === "number";
    this.#inFlight.set(packetId, null);
    if (!isSettling) this.#release(packet, settle).catch((error) => this.#writer.fail(error));
  }

  onPubcomp(fields: Fields): void {
    const { packetId } = readAck(fields, this.#writer.version, RELEASE_CODES);
    const packet = this.#packets.sent.get(packetId);
    if (packet?.qos === 2 && packet.source === null) this.#finish(packetId);
  }

  /** What was never sent goes back to its queue with no attempt spent. */
  close(): void {
    this.#state = "closed";
    for (const offer of this.#waiting) void offer.settle?.(RELEASE);
    this.#waiting.clear();
    this.#onRoom?.();
  }

  /**
   * After a PUBREL the client takes the packet id for a new message, so no crash may bring this one back. An entry
   * needs no save beside its settlement: a packet whose entry has gone is resumed with its PUBREL.
   */
  async #release(packet: SentPacket, settle: Settle | null): Promise<void> {
    await settle?.(DELIVERED);
    packet.source = null;
    if (!settle) await this.#packets.save();
    this.#writer.ack("pubrel", packet.packetId);
  }

  #finish(packetId: number): void {
    this.#packets.sent.delete(packetId);
    this.#inFlight.delete(packetId);
    this.#pump();
  }

  #pump(): void {
    if (this.#state !== "open") return;
    for (const offer of this.#waiting) {
      const earlier = this.#earlier.get(offer.source);
      if (earlier) Object.assign(offer, { qos: earlier.qos, subscriptionIds: earlier.subscriptionIds ?? [] });
      const isFull = this.#inFlight.size >= this.window || !(earlier || this.#packets.hasFreePacketId);
      if (!this.#writable || (offer.qos > 0 && isFull)) break;
      this.#waiting.delete(offer);
      // Its queue deals with one that has expired while it waited here.
      if (!earlier && (offer.expiresAt ?? Infinity) <= this.#clock.now()) void offer.settle?.(RELEASE);
      else if (this.#packets.isSaved) this.#unsaved.push(this.#number(offer, earlier));
      else this.#send(this.#number(offer, earlier));
    }
    if (this.#unsaved.length > 0 && !this.#saving)
      this.#saveAndSend().catch((error) => this.#writer.fail(error));
    if (this.#waiting.size === 0) this.#onRoom?.();
    const taking = this.#writable && this.#waiting.size === 0;
    if (taking === this.#taking) return;
    this.#taking = taking;
    this.#connection.setWritable(taking);
  }

  #number(offer: Offer, earlier: SentPacket | undefined): Numbered {
    const { qos, source, settle, subscriptionIds } = offer;
    offer.onNumbered?.();
    if (qos === 0) return { offer, packetId: 0, repeated: false };
    const packetId = earlier?.packetId ?? this.#packets.freePacketId();
    this.#earlier.delete(source);
    const packet: SentPacket = { packetId, qos, source };
    if (subscriptionIds.length > 0) packet.subscriptionIds = subscriptionIds;
    this.#packets.sent.set(packetId, packet);
    this.#inFlight.set(packetId, settle);
    return { offer, packetId, repeated: earlier !== undefined };
  }

  /** A packet id is on disk before the client sees it, or a crash would send its message under another. */
  async #saveAndSend(): Promise<void> {
    this.#saving = true;
    while (this.#unsaved.length > 0) {
      const batch = this.#unsaved;
      this.#unsaved = [];
      if (batch.some(({ packetId, repeated }) => packetId !== 0 && !repeated)) await this.#packets.save();
      for (const numbered of batch) if (this.#state === "open") this.#send(numbered);
    }
    this.#saving = false;
  }

  #send({ offer, packetId, repeated }: Numbered): void {
    const unsendable = this.#writer.publish(offer, packetId, repeated, this.#clock.now());
    // It goes back to its queue with all else that the connection holds.
    if (unsendable?.reason === "closed" || (packetId !== 0 && !unsendable)) return;
    // MQTT 5, 3.1.2.11.4: to the client it is as if it had been sent. A queue keeps it as a failure.
    void offer.settle?.(unsendable ? { kind: "permanent", ...unsendable } : DELIVERED);
    if (packetId === 0) return;
    this.#packets.sent.delete(packetId);
    this.#inFlight.delete(packetId);
    queueMicrotask(() => this.#pump());
  }
}
