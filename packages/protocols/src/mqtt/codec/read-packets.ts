import { hasWildcard, parseFilter, type Qos, type SessionSubscription } from "@respool/core";
import { malformed, protocolError } from "../reason-codes.ts";
import type { Fields } from "./fields.ts";
import { type Properties, readProperties, type Version } from "./properties.ts";

export interface ApplicationMessage {
  topic: string;
  payload: Buffer;
  qos: Qos;
  retain: boolean;
  properties: Properties;
}

interface SubscribeRequest extends SessionSubscription {
  /** MQTT 5, 3.8.3.1: when it gets the retained messages. */
  sendRetained: (typeof RETAIN_HANDLING)[number];
}

export interface Reason {
  reasonCode: number;
  properties: Properties;
}

/** MQTT 5, 3.4.2.1, 3.6.2.1 and 3.14.2.1. */
export const ACK_CODES: readonly number[] = [0x00, 0x10, 0x80, 0x83, 0x87, 0x90, 0x91, 0x97, 0x99];
export const RELEASE_CODES: readonly number[] = [0x00, 0x92];
const DISCONNECT_CODES = [0x00, 0x04, 0x80, 0x81, 0x82, 0x83, 0x90, 0x93, 0x94, 0x95, 0x96, 0x97, 0x98, 0x99];

const RETAIN_HANDLING = ["always", "if-new", "never"] as const;

/** MQTT 5, 3.3. The packet id is 0 at QoS 0. */
export function readPublish(
  fields: Fields,
  version: Version,
  flags: number,
): ApplicationMessage & { packetId: number } {
  const qos = (flags >> 1) & 3;
  if (qos === 3) throw malformed("A PUBLISH has QoS 3.");
  if (qos === 0 && (flags & 0x08) !== 0) throw malformed("A PUBLISH at QoS 0 is marked as a duplicate.");
  const topic = fields.text();
  const packetId = qos === 0 ? 0 : fields.packetId();
  const properties = readProperties(fields, version, "publish");
  if (properties.subscriptionId !== undefined)
    throw protocolError("A client's PUBLISH must not have a Subscription Identifier.");
  return { topic, packetId, properties, qos: qos as Qos, retain: (flags & 1) !== 0, payload: fields.rest() };
}

/** The reason code and the properties may each be left off the end. */
function readReason(
  fields: Fields,
  version: Version,
  place: "ack" | "disconnect",
  codes: readonly number[],
): Reason {
  const reasonCode = version === 5 && !fields.isAtEnd ? fields.byte() : 0;
  if (!codes.includes(reasonCode))
    throw protocolError(`This packet cannot have the reason code ${reasonCode}.`);
  const properties = fields.isAtEnd ? { user: [] } : readProperties(fields, version, place);
  fields.end();
  return { reasonCode, properties };
}

/** PUBACK, PUBREC, PUBREL or PUBCOMP. */
export function readAck(
  fields: Fields,
  version: Version,
  codes: readonly number[],
): Reason & { packetId: number } {
  const packetId = fields.packetId();
  const { reasonCode, properties } = readReason(fields, version, "ack", codes);
  return { packetId, reasonCode, properties };
}

export function readDisconnect(fields: Fields, version: Version): Reason {
  return readReason(fields, version, "disconnect", DISCONNECT_CODES);
}

/** MQTT 5, 4.7.1 and 4.8.2: a wildcard fills its level, `#` comes last, and a group has a plain name. */
function isWellFormedFilter(filter: string): boolean {
  const target = parseFilter(filter);
  if (target.kind === "queue") return true;
  if (target.kind === "share" && (target.group === "" || hasWildcard(target.group))) return false;
  const fits = (level: string, index: number, levels: string[]): boolean =>
    !hasWildcard(level) || level === "+" || (level === "#" && index === levels.length - 1);
  return target.pattern !== "" && target.pattern.split("/").every(fits);
}

function readFilter(fields: Fields): string {
  if (fields.isAtEnd) throw protocolError("The packet has no topic filter.");
  const filter = fields.text();
  if (!isWellFormedFilter(filter))
    throw malformed(`The topic filter ${JSON.stringify(filter)} is ill-formed.`);
  return filter;
}

/** MQTT 5, 3.8. */
export function readSubscribe(
  fields: Fields,
  version: Version,
): { packetId: number; requests: SubscribeRequest[] } {
  const packetId = fields.packetId();
  const identifier = readProperties(fields, version, "subscribe").subscriptionId ?? null;
  const requests: SubscribeRequest[] = [];
  do {
    const filter = readFilter(fields);
    const options = fields.byte();
    if (options >= (version === 5 ? 0x40 : 0x04))
      throw malformed("A subscription has a reserved option set.");
    const qos = options & 3;
    const sendRetained = RETAIN_HANDLING[options >> 4];
    const noLocal = (options & 0x04) !== 0;
    if (qos === 3 || !sendRetained) throw protocolError("A subscription has QoS 3 or Retain Handling 3.");
    if (noLocal && parseFilter(filter).kind === "share")
      throw protocolError("A shared subscription cannot have No Local.");
    const retainAsPublished = (options & 0x08) !== 0;
    requests.push({ filter, qos: qos as Qos, noLocal, retainAsPublished, identifier, sendRetained });
  } while (!fields.isAtEnd);
  return { packetId, requests };
}

/** MQTT 5, 3.10. */
export function readUnsubscribe(fields: Fields, version: Version): { packetId: number; filters: string[] } {
  const packetId = fields.packetId();
  readProperties(fields, version, "unsubscribe");
  const filters: string[] = [];
  do filters.push(readFilter(fields));
  while (!fields.isAtEnd);
  return { packetId, filters };
}
