import type { Output } from "@respool/contracts";
import { countOf, TIME } from "../../../ui/amount.ts";
import type { Setting } from "./setting.ts";

interface OutputForm {
  /** Its choice under "Delivery". */
  label: string;
  /** What it calls one send. */
  noun: string;
  defaultName: string;
  /** The one setting that names the destination. */
  address: Setting;
  settings: readonly Setting[];
}

function code(key: string, label: string, help: string, placeholder: string, required?: string): Setting {
  return {
    path: `output.${key}`,
    label,
    help,
    kind: "text",
    isCode: true,
    placeholder,
    ...(required && { required }),
  };
}

export const OUTPUT_FORMS: Readonly<Record<Output["type"], OutputForm>> = {
  http: {
    label: "Post each message to a URL",
    noun: "Request",
    defaultName: "The URL’s host",
    address: code(
      "url",
      "URL",
      "Everyone who can read the queue sees it, so keep tokens in a header.",
      "https://",
      "Enter the URL that messages are posted to.",
    ),
    settings: [],
  },
  postgres: {
    label: "Insert into a PostgreSQL table",
    noun: "Row",
    defaultName: "The table’s name",
    address: code(
      "url",
      "Database URL",
      "Without the password. For TLS, add ?sslmode=verify-full.",
      "postgres://user@host:5432/database",
      "Enter the database’s URL.",
    ),
    settings: [
      code("table", "Table", "As PostgreSQL spells it, without quotes.", "", "Enter the table’s name."),
      code("schema", "Schema", "Leave it empty for the user’s search path.", ""),
    ],
  },
  mqtt: {
    label: "Publish to an MQTT broker",
    noun: "Message",
    defaultName: "The URL’s host",
    address: code(
      "url",
      "Broker URL",
      "For TLS, start it with mqtts://.",
      "mqtt://host:1883",
      "Enter the broker’s URL.",
    ),
    settings: [
      code("topicPrefix", "Topic prefix", "Put before each message’s own topic.", "None"),
      code("topic", "Fixed topic", "For every message, in place of its own.", "None"),
      {
        path: "output.version",
        label: "MQTT version",
        help: "Only 5 carries headers and reports a refusal.",
        kind: "choice",
        options: { "5": "5", "3.1.1": "3.1.1" },
      },
      {
        path: "output.qos",
        label: "QoS",
        help: "At 0 nothing is confirmed, so a message can be lost.",
        kind: "choice",
        options: { 0: "0", 1: "1", 2: "2" },
        isNumber: true,
      },
      code("username", "User name", "For another Respool, the workspace.", "None"),
    ],
  },
  source: {
    label: "Send to a source’s broker",
    noun: "Message",
    defaultName: "The source and its queue",
    address: code("source", "Source", "As it is named in Settings.", "", "Enter the source’s name."),
    settings: [
      code(
        "queue",
        "Queue in that broker",
        "Leave it empty for the origin that each message names.",
        "Each message’s origin",
      ),
    ],
  },
};

export function tuningOf(type: Output["type"]): Setting[] {
  const { noun, defaultName } = OUTPUT_FORMS[type];
  return [
    {
      path: "output.name",
      label: "Output name",
      help: "What the console calls this destination.",
      kind: "text",
      placeholder: defaultName,
    },
    {
      path: "output.timeoutMs",
      label: `${noun} timeout`,
      help: "A slower answer spends an attempt.",
      kind: "amount",
      scale: TIME,
    },
    {
      path: "output.concurrency",
      label: `${noun}s at a time`,
      help: "An in-order queue sends only one.",
      kind: "amount",
      scale: countOf(`${noun.toLowerCase()}s`),
    },
    {
      path: "output.perSecond",
      label: "Rate limit",
      help: "It also slows down when the destination asks.",
      kind: "amount",
      scale: { ...countOf("per second"), fractions: true, empty: { value: null, means: "No limit" } },
    },
    {
      path: "output.downAfter",
      label: "Down after",
      help: "In a row. Messages then wait, spending no attempts.",
      kind: "amount",
      scale: countOf("bad answers"),
    },
    {
      path: "output.giveUpAfterMs",
      label: "Give up after",
      help: "A message that waits this long in an outage fails.",
      kind: "amount",
      scale: TIME,
    },
  ];
}
