import { randomUUID } from "node:crypto";
import { DEFAULT_WORKSPACE, Refusal } from "@respool/contracts";
import { callerOf, type ProtocolOptions } from "../wire/protocol.ts";
import type { Wire } from "../wire/wire.ts";
import type { ClientIds } from "./client-ids.ts";
import { expiryMsOf, type Version } from "./codec/properties.ts";
import type { Connect } from "./codec/read-connect.ts";
import { MQTT_LIMITS, mostPublishBytes } from "./limits.ts";
import type { PacketWriter } from "./packet-writer.ts";
import { checkTopics, overridesIn, publicationOf } from "./publication.ts";
import { REASON, Violation } from "./reason-codes.ts";
import type { MqttSession } from "./session.ts";

/** MQTT 5, 3.1.3.1. */
function clientIdOf({ clientId, cleanStart }: Connect, version: Version): string {
  if (Buffer.byteLength(clientId) > MQTT_LIMITS.clientIdBytes)
    throw new Violation(REASON.badClientId, `A client id may have ${MQTT_LIMITS.clientIdBytes} bytes.`);
  // MQTT 3.1.1 cannot tell a client the id that it was given, so that session could never be resumed.
  if (clientId === "" && version === 4 && !cleanStart)
    throw new Violation(REASON.badClientId, "A persistent session needs a client id.");
  return clientId || `auto-${randomUUID()}`;
}

/** Without sign-in, a client keeps whatever user name it had at its former broker. */
async function workspaceOf({ broker, auth }: ProtocolOptions, userName: string): Promise<string> {
  if (userName === "" || auth !== "none") return userName || DEFAULT_WORKSPACE;
  try {
    return (await broker.workspaces.open(userName)).name;
  } catch (error) {
    if (error instanceof Refusal && error.code === "not-found") return DEFAULT_WORKSPACE;
    throw error;
  }
}

/** Signs the client in, and gives it its session. */
export async function openSession(
  connect: Connect,
  wire: Wire,
  writer: PacketWriter,
  clientIds: ClientIds,
  options: ProtocolOptions,
): Promise<MqttSession> {
  const { version } = writer;
  const { cleanStart, properties, will } = connect;
  const { transport, address } = wire;
  if (properties.authenticationMethod !== undefined)
    throw new Violation(REASON.badAuthenticationMethod, "Give a token as the password, and no method.");
  if (will) checkTopics(will);
  const clientId = clientIdOf(connect, version);
  const caller = await callerOf(options, connect.password);
  // Before the session is opened: one that a dead node holds comes free only after about as long as a sign-in may take.
  wire.signedIn();
  const workspace = await workspaceOf(options, connect.userName);
  const overrides = overridesIn(properties);
  const request = {
    clientId,
    cleanStart,
    expiryMs: version === 4 && !cleanStart ? null : expiryMsOf(properties.sessionExpiry ?? 0),
    will: will && {
      publication: publicationOf(will, clientId),
      delayMs: (will.properties.willDelay ?? 0) * 1_000,
    },
    receiveMaximum: properties.receiveMaximum ?? Infinity,
  };
  let session: MqttSession | undefined;
  const connection = await options.broker.clients.connect({
    caller,
    workspace,
    peer: { protocol: "mqtt", version: version === 5 ? "5.0" : "3.1.1", transport, address, clientId },
    overrides,
    // These must not name `connect`, which would pin the chunk that it came in.
    link: {
      pauseReading: (paused) => wire.pause("commits", paused),
      end: (why) => writer.fail(why),
      sendDirect: (delivery) => session?.subscriptions.sendDirect(delivery),
    },
  });
  session = await clientIds.connect(connection, writer, request);
  return session;
}

/** MQTT 5, 3.2.2.3.14. MQTT 3.1.1 cannot tell a client of another time than its own. */
export function keepAliveOf(
  { keepAliveSeconds: asked }: Connect,
  version: Version,
  { mqttMaxKeepAliveSeconds: most }: ProtocolOptions,
): number {
  return version === 5 && most !== undefined && (asked === 0 || asked > most) ? most : asked;
}

/** MQTT 5, 3.2. What it leaves out has its default, which is that the feature is there. */
export function acceptConnect(
  connect: Connect,
  session: MqttSession,
  writer: PacketWriter,
  options: ProtocolOptions,
): void {
  const keepAlive = keepAliveOf(connect, writer.version, options);
  const sent = writer.write({
    cmd: "connack",
    sessionPresent: session.present,
    reasonCode: REASON.success,
    returnCode: 0,
    properties: {
      assignedClientIdentifier: connect.clientId === "" ? session.name.clientId : undefined,
      serverKeepAlive: keepAlive === connect.keepAliveSeconds ? undefined : keepAlive,
      receiveMaximum: MQTT_LIMITS.receiveMaximum,
      topicAliasMaximum: MQTT_LIMITS.topicAliases,
      maximumPacketSize: mostPublishBytes(options.broker.maxBodyBytes),
    },
  });
  if (!sent) throw new Violation(REASON.packetTooLarge, "The CONNACK is over the Maximum Packet Size.");
  writer.isAccepted = true;
}
