import { Refusal } from "@respool/contracts";
import type { PacketState, Publication } from "@respool/core";
import type { ClientConnection } from "../clients/connection.ts";

/** What a session's client publishes. */
export class Inbound {
  readonly #connection: ClientConnection;
  readonly #packets: PacketState;
  readonly #storing = new Map<number, Promise<void>>();
  #last: Promise<unknown> | null = null;
  #mayWaitForRoom = 0;

  constructor(connection: ClientConnection, packets: PacketState) {
    this.#connection = connection;
    this.#packets = packets;
  }

  /** How many QoS 2 publishes, other than this one, wait for their PUBREL. */
  unreleasedBeside(packetId: number): number {
    const { received } = this.#packets;
    return received.size - (received.has(packetId) ? 1 : 0);
  }

  /** Resolves once it is on disk. */
  publish(publication: Publication, waitForRoom: boolean): Promise<unknown> {
    const published = this.#connection.publish([publication], { waitForRoom });
    if (waitForRoom) this.#mayWaitForRoom += 1;
    const done = (): void => {
      if (waitForRoom) this.#mayWaitForRoom -= 1;
      if (this.#last === published) this.#last = null;
    };
    published.then(done, done);
    this.#last = published;
    return published;
  }

  /** MQTT 5, 4.3.3: until its PUBREL, a packet id stands for one message, however often that is sent. */
  publishOnce(packetId: number, publication: Publication, waitForRoom: boolean): Promise<void> {
    if (this.#packets.received.get(packetId) === null) return Promise.resolve();
    const storing = this.#storing.get(packetId) ?? this.#store(packetId, publication, waitForRoom);
    this.#storing.set(packetId, storing);
    return storing;
  }

  /** For a PUBREL. Resolves when the packet id is free on disk too, and says whether it was in use. */
  async release(packetId: number): Promise<boolean> {
    const known = this.#packets.received.delete(packetId);
    await this.#packets.save();
    return known;
  }

  /** Waits for the publishes so far, unless one may be waiting for room that only this client can make. */
  async caughtUp(): Promise<void> {
    if (this.#mayWaitForRoom === 0) await Promise.allSettled([this.#last]);
  }

  async #store(packetId: number, publication: Publication, waitForRoom: boolean): Promise<void> {
    const packets = this.#packets;
    const serial = packets.received.get(packetId) ?? packets.newSerial();
    packets.received.set(packetId, serial);
    // The serial is on disk no later than the message, so a repeat after a crash gets the same key.
    if (packets.persistent) publication.idempotencyKey = `mqtt ${packets.sessionId} ${serial}`;
    try {
      await Promise.all([packets.save(), this.publish(publication, waitForRoom)]);
      if (packets.received.get(packetId) === serial) packets.received.set(packetId, null);
    } catch (error) {
      if (error instanceof Refusal && error.code !== "unavailable") packets.received.delete(packetId);
      throw error;
    } finally {
      this.#storing.delete(packetId);
    }
  }
}
