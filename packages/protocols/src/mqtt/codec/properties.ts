import { MQTT_LIMITS } from "../limits.ts";
import { malformed, protocolError, REASON, Violation } from "../reason-codes.ts";
import { Fields } from "./fields.ts";

/** 4 is MQTT 3.1.1. */
export type Version = 4 | 5;

const USER_PROPERTY = 0x26;

type Place = "connect" | "will" | "publish" | "ack" | "subscribe" | "unsubscribe" | "disconnect";

interface Rule<Value> {
  id: number;
  places: readonly Place[];
  read(fields: Fields): Value;
}

function flag(fields: Fields): number {
  const value = fields.byte();
  if (value > 1) throw protocolError("A property that is 0 or 1 has another value.");
  return value;
}

function notZero(value: number): number {
  if (value === 0) throw protocolError("A property that must not be 0 is 0.");
  return value;
}

const MESSAGE: readonly Place[] = ["publish", "will"];

/** MQTT 5, 2.2.2.2, for the packets that a client sends. */
const RULES = {
  payloadFormat: { id: 0x01, places: MESSAGE, read: flag },
  messageExpiry: { id: 0x02, places: MESSAGE, read: (fields) => fields.fourBytes() },
  contentType: { id: 0x03, places: MESSAGE, read: (fields) => fields.text() },
  responseTopic: { id: 0x08, places: MESSAGE, read: (fields) => fields.text() },
  correlationData: { id: 0x09, places: MESSAGE, read: (fields) => fields.binary() },
  subscriptionId: {
    id: 0x0b,
    places: ["subscribe", "publish"],
    read: (fields) => notZero(fields.variable()),
  },
  sessionExpiry: { id: 0x11, places: ["connect", "disconnect"], read: (fields) => fields.fourBytes() },
  authenticationMethod: { id: 0x15, places: ["connect"], read: (fields) => fields.text() },
  authenticationData: { id: 0x16, places: ["connect"], read: (fields) => fields.binary() },
  requestProblemInformation: { id: 0x17, places: ["connect"], read: flag },
  willDelay: { id: 0x18, places: ["will"], read: (fields) => fields.fourBytes() },
  requestResponseInformation: { id: 0x19, places: ["connect"], read: flag },
  serverReference: { id: 0x1c, places: ["disconnect"], read: (fields) => fields.text() },
  // 1.5.4 makes a stray byte here fatal, but the refusal that it explains would then never be filed.
  reasonString: { id: 0x1f, places: ["ack", "disconnect"], read: (fields) => fields.binary().toString() },
  receiveMaximum: { id: 0x21, places: ["connect"], read: (fields) => notZero(fields.twoBytes()) },
  topicAliasMaximum: { id: 0x22, places: ["connect"], read: (fields) => fields.twoBytes() },
  topicAlias: { id: 0x23, places: ["publish"], read: (fields) => fields.twoBytes() },
  maximumPacketSize: { id: 0x27, places: ["connect"], read: (fields) => notZero(fields.fourBytes()) },
} satisfies Record<string, Rule<unknown>>;

type Name = keyof typeof RULES;

export type Properties = { [Key in Name]?: ReturnType<(typeof RULES)[Key]["read"]> } & {
  user: [name: string, value: string][];
};

const NAMES = new Map((Object.keys(RULES) as Name[]).map((name) => [RULES[name].id, name]));

export function readProperties(packet: Fields, version: Version, place: Place): Properties {
  const properties: Properties = { user: [] };
  const length = version === 5 ? packet.variable() : 0;
  if (length === 0) return properties;
  const fields = new Fields(packet.take(length));
  if (length > MQTT_LIMITS.propertyBytes)
    throw new Violation(REASON.packetTooLarge, `Properties may have ${MQTT_LIMITS.propertyBytes} bytes.`);
  while (!fields.isAtEnd) {
    const id = fields.variable();
    if (id === USER_PROPERTY) {
      properties.user.push([fields.text(), fields.text()]);
      continue;
    }
    const name = NAMES.get(id);
    const rule: Rule<unknown> | undefined = name && RULES[name];
    if (!name || !rule?.places.includes(place))
      throw malformed(`The property ${id} has no place in this packet.`);
    if (name in properties) throw protocolError(`The property ${id} is given twice.`);
    Object.assign(properties, { [name]: rule.read(fields) });
  }
  return properties;
}

/** MQTT 5, 3.1.2.11.2. */
export function expiryMsOf(seconds: number): number | null {
  return seconds === 0xffff_ffff ? null : seconds * 1_000;
}
