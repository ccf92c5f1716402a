import type {
  Core,
  MqttSessionRecord,
  RetainedOwed,
  SentPacket,
  SessionHold,
  SessionPackets,
} from "@respool/core";

const LAST_PACKET_ID = 65_535;

/** The exchanges that a session has under way. They are saved as a whole. */
export class PacketState {
  readonly persistent: boolean;
  readonly sessionId: number;
  /** By packet id, in the order of sending. */
  readonly sent: Map<number, SentPacket>;
  readonly received: Map<number, number | null>;
  retainedOwed: RetainedOwed[];
  /** Whether `save` writes. */
  isSaved: boolean;
  readonly #stored: Core["mqttSessions"];
  readonly #hold: SessionHold;
  #lastSerial: number;
  #lastPacketId: number;
  #saving: Promise<void> | null = null;
  #closed = false;

  constructor({ id, holder, persistent, packets }: MqttSessionRecord, stored: Core["mqttSessions"]) {
    this.persistent = persistent;
    this.sessionId = id;
    this.sent = new Map(packets.sent.map((packet) => [packet.packetId, packet]));
    this.received = new Map(packets.received);
    this.retainedOwed = packets.retainedOwed;
    this.isSaved = persistent;
    this.#stored = stored;
    this.#hold = { id, holder };
    this.#lastSerial = packets.lastSerial;
    this.#lastPacketId = packets.sent.at(-1)?.packetId ?? 0;
  }

  get hasFreePacketId(): boolean {
    return this.sent.size < LAST_PACKET_ID;
  }

  freePacketId(): number {
    do this.#lastPacketId = (this.#lastPacketId % LAST_PACKET_ID) + 1;
    while (this.sent.has(this.#lastPacketId));
    return this.#lastPacketId;
  }

  newSerial(): number {
    return ++this.#lastSerial;
  }

  /**
   * Resolves when the state as it is now is on disk. The packets of one chunk share a save, which is asked for
   * within this turn of the event loop, and so ahead of their publishes.
   */
  save(): Promise<void> {
    if (!this.isSaved) return Promise.resolve();
    this.#saving ??= Promise.resolve().then(() => {
      this.#saving = null;
      return this.#closed ? undefined : this.#stored.savePackets(this.#hold, this.#snapshot());
    });
    return this.#saving;
  }

  /** The last state. A save after this could overwrite that of the session's next connection. */
  close(): SessionPackets {
    this.#closed = true;
    return this.#snapshot();
  }

  #snapshot(): SessionPackets {
    return {
      sent: [...this.sent.values()],
      received: [...this.received],
      lastSerial: this.#lastSerial,
      // A copy: `after` moves on with `sent`, and must not reach the disk ahead of it.
      retainedOwed: this.retainedOwed.map((owed) => ({ ...owed })),
    };
  }
}
