import { Refusal } from "@respool/contracts";
import type { Fields } from "../codec/fields.ts";
import { type ApplicationMessage, RELEASE_CODES, readAck, readPublish } from "../codec/read-packets.ts";
import { MQTT_LIMITS } from "../limits.ts";
import { checkTopics, publicationOf } from "../publication.ts";
import { protocolError, REASON, reasonFor, Violation } from "../reason-codes.ts";
import type { Client } from "./client.ts";

/** MQTT 5, 3.3.2.3.4. */
function resolveAlias(
  { aliases }: Client,
  { topic, properties: { topicAlias } }: ApplicationMessage,
): string {
  if (topicAlias === undefined) return topic;
  if (topicAlias === 0 || topicAlias > MQTT_LIMITS.topicAliases)
    throw new Violation(REASON.aliasInvalid, `A Topic Alias is from 1 to ${MQTT_LIMITS.topicAliases}.`);
  if (topic !== "") aliases[topicAlias] = topic;
  const known = aliases[topicAlias];
  if (known === undefined) throw protocolError(`The Topic Alias ${topicAlias} has no topic yet.`);
  return known;
}

function store({ session, writer }: Client, message: ApplicationMessage, packetId: number): Promise<unknown> {
  // MQTT 3.1.1 has no way to refuse a message.
  const waitForRoom = writer.version === 4 && message.qos > 0;
  try {
    const publication = publicationOf(message, session.clientId);
    return message.qos === 2
      ? session.inbound.publishOnce(packetId, publication, waitForRoom)
      : session.inbound.publish(publication, waitForRoom);
  } catch (error) {
    return Promise.reject(error);
  }
}

export function onPublish(client: Client, fields: Fields, flags: number): void {
  const { session, writer } = client;
  const message = readPublish(fields, writer.version, flags);
  const { qos, packetId } = message;
  message.topic = resolveAlias(client, message);
  checkTopics(message);
  // MQTT 5, 4.9. Too many at QoS 1 are slowed instead, by not reading: mqtt.js, for one, ignores the limit.
  if (
    qos === 2 &&
    writer.version === 5 &&
    session.inbound.unreleasedBeside(packetId) >= MQTT_LIMITS.receiveMaximum
  )
    throw new Violation(
      REASON.receiveMaximumExceeded,
      `The Receive Maximum is ${MQTT_LIMITS.receiveMaximum}.`,
    );

  const stored = store(client, message, packetId);
  if (qos === 0) {
    stored.catch(client.fail);
    return;
  }
  const cmd = qos === 1 ? "puback" : "pubrec";
  const inTurn = client.acks.reserve();
  stored.then(
    () => inTurn(() => writer.ack(cmd, packetId)),
    (error) =>
      inTurn(() => {
        // MQTT 3.1.1, 3.3.5: the choice is between confirming what was not stored, and closing.
        if (writer.version === 4 || !(error instanceof Refusal) || error.code === "unavailable")
          client.fail(error);
        else
          writer.explain({ cmd, messageId: packetId, reasonCode: reasonFor(error, "puback") }, error.message);
      }),
  );
}

export function onPubrel({ session, writer, fail }: Client, fields: Fields): void {
  const { packetId } = readAck(fields, writer.version, RELEASE_CODES);
  session.inbound
    .release(packetId)
    .then((known) => writer.ack("pubcomp", packetId, known ? REASON.success : REASON.packetIdNotFound), fail);
}
