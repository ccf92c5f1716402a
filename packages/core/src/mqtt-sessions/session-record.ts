import type { Publication } from "../spool/message.ts";

export type Qos = 0 | 1 | 2;

/** The key of a session's own queue. That of a shared subscription is its filter, which is never empty. */
export const OWN_QUEUE = "";

export interface SessionSubscription {
  /** As the client gave it, with any `$share/GROUP/` or `$queue/`. */
  filter: string;
  qos: Qos;
  noLocal: boolean;
  retainAsPublished: boolean;
  identifier: number | null;
}

export interface Will {
  publication: Omit<Publication, "body">;
  bodyBase64: string;
  delayMs: number;
  /** Of the token that left it. A revoked token publishes nothing. */
  tokenId: string | null;
}

/** A message that was sent to the client, and whose exchange is not complete. */
export interface SentPacket {
  packetId: number;
  qos: Qos;
  /** The id of a queue's entry, or the topic of a retained message. Null once only PUBREL is left to do. */
  source: number | string | null;
  /** Those that it went with, if any. A repeat has the same. */
  subscriptionIds?: number[];
}

/** A subscription that has yet to be sent the retained messages of the topics beyond `after`. */
export interface RetainedOwed {
  filter: string;
  after: string;
}

export interface SessionPackets {
  sent: SentPacket[];
  /** The QoS 2 publishes that the client has not released. The serial is null once it is known to be stored. */
  received: [packetId: number, serial: number | null][];
  lastSerial: number;
  retainedOwed: RetainedOwed[];
}

/** What the broker keeps of an MQTT client id (MQTT 5, 4.1). */
export interface MqttSessionRecord {
  id: number;
  workspaceId: number;
  clientId: string;
  /** Backed by a queue. Otherwise it has direct subscriptions, and ends with its connection. */
  persistent: boolean;
  /** How long it outlives its connection. Null is for ever. */
  expiryMs: number | null;
  /** Null while it is connected. */
  leftAt: number | null;
  /** The node that has its connection. */
  holder: string | null;
  will: Will | null;
  subscriptions: SessionSubscription[];
  packets: SessionPackets;
}

/** A session as one node has it. Once that node has lost it, what is asked with this changes nothing. */
export type SessionHold = Pick<MqttSessionRecord, "id" | "holder">;

type Timing = Pick<MqttSessionRecord, "leftAt" | "expiryMs" | "will">;

export function sessionEndsAt({ leftAt, expiryMs }: Timing): number {
  return (leftAt ?? Infinity) + (expiryMs ?? Infinity);
}

/** MQTT 5, 3.1.3.2.2: a will goes after its delay or when the session ends, whichever is first. */
export function sessionDueAt(session: Timing): number {
  return Math.min(sessionEndsAt(session), (session.leftAt ?? Infinity) + (session.will?.delayMs ?? Infinity));
}

/**
 * What is left to do for a packet whose message has left its queue. The client may have had it, and then
 * waits for a PUBREL before it takes that packet id again (MQTT 5, 4.3.3).
 */
export function withoutMessage(packet: SentPacket): SentPacket[] {
  return packet.qos === 2 ? [{ ...packet, source: null }] : [];
}

/** The entries that were sent at QoS 2 and have had no PUBREC. The client may have them, or may not. */
export function entriesInDoubt(sent: readonly SentPacket[]): number[] {
  return sent.flatMap(({ qos, source }) => (qos === 2 && typeof source === "number" ? source : []));
}
