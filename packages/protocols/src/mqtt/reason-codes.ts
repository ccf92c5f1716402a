import type { ProblemCode } from "@respool/contracts";
import { Refusal } from "@respool/contracts";

/** MQTT 5, 2.4. From 0x80 up they are errors. */
export const REASON = {
  success: 0x00,
  noSubscriptionExisted: 0x11,
  unspecified: 0x80,
  malformed: 0x81,
  protocolError: 0x82,
  implementationSpecific: 0x83,
  unsupportedVersion: 0x84,
  badClientId: 0x85,
  badCredentials: 0x86,
  notAuthorized: 0x87,
  serverUnavailable: 0x88,
  shuttingDown: 0x8b,
  badAuthenticationMethod: 0x8c,
  keepAliveTimeout: 0x8d,
  takenOver: 0x8e,
  filterInvalid: 0x8f,
  topicInvalid: 0x90,
  packetIdInUse: 0x91,
  packetIdNotFound: 0x92,
  receiveMaximumExceeded: 0x93,
  aliasInvalid: 0x94,
  packetTooLarge: 0x95,
  quotaExceeded: 0x97,
  administrativeAction: 0x98,
  payloadFormatInvalid: 0x99,
} as const;

/** Ends a connection, with this reason code where the protocol has a place for one. */
export class Violation extends Error {
  override readonly name = "Violation";
  readonly reasonCode: number;

  constructor(reasonCode: number, detail: string) {
    super(detail);
    this.reasonCode = reasonCode;
  }
}

export function malformed(detail: string): Violation {
  return new Violation(REASON.malformed, detail);
}

export function protocolError(detail: string): Violation {
  return new Violation(REASON.protocolError, detail);
}

type Reasons = Partial<Record<ProblemCode, number>>;

const ANYWHERE: Reasons = {
  forbidden: REASON.notAuthorized,
  unauthenticated: REASON.notAuthorized,
  "queue-full": REASON.quotaExceeded,
  "spool-full": REASON.quotaExceeded,
  "overflow-full": REASON.quotaExceeded,
  "disk-full": REASON.quotaExceeded,
  "too-large": REASON.quotaExceeded,
};

/** Each packet allows only some of the codes. */
const IN_PACKET = {
  connack: {
    "wrong-credentials": REASON.badCredentials,
    "not-found": REASON.badCredentials,
    unavailable: REASON.serverUnavailable,
    "too-large": REASON.packetTooLarge,
  },
  puback: { "not-found": REASON.topicInvalid, "topic-endpoint": REASON.topicInvalid },
  suback: { "not-found": REASON.filterInvalid, invalid: REASON.filterInvalid },
  disconnect: {
    unavailable: REASON.shuttingDown,
    disconnected: REASON.administrativeAction,
    "no-replay": REASON.administrativeAction,
    "too-large": REASON.packetTooLarge,
  },
} satisfies Record<string, Reasons>;

export function reasonFor(error: unknown, packet: keyof typeof IN_PACKET): number {
  if (error instanceof Violation) return error.reasonCode;
  if (!(error instanceof Refusal)) return REASON.unspecified;
  const own: Reasons = IN_PACKET[packet];
  const isTopic = packet !== "suback" && error.fields?.some(({ field }) => field.endsWith("topic"));
  return isTopic
    ? REASON.topicInvalid
    : (own[error.code] ?? ANYWHERE[error.code] ?? REASON.implementationSpecific);
}

/** MQTT 3.1.1, 3.2.2.3. For any other reason the connection is closed without a CONNACK. */
export const RETURN_CODES: Readonly<Record<number, number>> = {
  [REASON.unsupportedVersion]: 1,
  [REASON.badClientId]: 2,
  [REASON.serverUnavailable]: 3,
  [REASON.unspecified]: 3,
  [REASON.quotaExceeded]: 3,
  [REASON.badCredentials]: 4,
  [REASON.notAuthorized]: 5,
};
