import type { MqttSettings, OutgoingMessage } from "@respool/core";
import type { IClientPublishOptions } from "mqtt";

const LONGEST_STRING_BYTES = 65_535;
// MQTT 5, section 1.5.4: a broker may close the connection over these.
const UNSAFE_CHARACTER = /[\p{Cc}\p{Noncharacter_Code_Point}]/u;

export interface MqttPublish {
  topic: string;
  body: Buffer;
  options: IClientPublishOptions;
}

function faultOf(what: string, text: string): string | null {
  if (UNSAFE_CHARACTER.test(text)) return `${what} contains a control character or a noncharacter`;
  return Buffer.byteLength(text) > LONGEST_STRING_BYTES
    ? `${what} is over ${LONGEST_STRING_BYTES} bytes long`
    : null;
}

/** What would cost the connection is a fault here, or one message would hold the output down. */
export function publicationOf(
  settings: MqttSettings,
  message: OutgoingMessage,
): MqttPublish | { fault: string } {
  const { qos, version } = settings;
  const { body, contentType } = message;
  const topic = settings.topic ?? (settings.topicPrefix ?? "") + message.topic;
  const headers = version === "5" ? message.headers : [];
  const fault = [
    /[+#]/.test(topic) ? "the topic contains + or #" : faultOf("the topic", topic),
    version === "5" ? faultOf("the content type", contentType ?? "") : null,
    ...headers.flat().map((text) => faultOf("a header", text)),
  ].find((one) => one !== null);
  if (fault) return { fault };
  if (version !== "5") return { topic, body, options: { qos } };

  const byName = new Map<string, string[]>();
  for (const [name, value] of headers) byName.set(name, [...(byName.get(name) ?? []), value]);
  const properties = {
    ...(contentType && { contentType }),
    ...(byName.size > 0 && { userProperties: Object.fromEntries(byName) }),
  };
  return { topic, body, options: { qos, properties } };
}
