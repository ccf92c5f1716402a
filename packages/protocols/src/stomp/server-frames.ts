import type { Refusal } from "@respool/contracts";
import type { HeaderPairs, Message } from "@respool/core";
import type { OutgoingFrame } from "../wire/wire.ts";
import { VERSIONS, type Version } from "./frame-parser.ts";

// No version can carry a NUL in a header: most clients would end the frame there.
const ESCAPES: Record<string, string> = {
  "\r": "\\r",
  "\n": "\\n",
  ":": "\\c",
  "\\": "\\\\",
  "\0": "\ufffd",
};

/** 1.0 has no escapes. It gets those of 1.2 for just the characters that would break its frame. */
const SPECIAL: Record<Version, { name: RegExp; value: RegExp }> = {
  "1.0": { name: /[\r\n:\0]/g, value: /[\r\n\0]/g },
  "1.1": { name: /[\n:\\\0]/g, value: /[\n:\\\0]/g },
  "1.2": { name: /[\r\n:\\\0]/g, value: /[\r\n:\\\0]/g },
};

const ANY_SPECIAL = /[\r\n:\\\0]/;

function escapeOf(character: string): string {
  return ESCAPES[character] ?? character;
}

/** "Value Encoding". */
export function headerLine(name: string, value: string, version: Version): string {
  if (!ANY_SPECIAL.test(name) && !ANY_SPECIAL.test(value)) return `${name}:${value}\n`;
  const special = SPECIAL[version];
  return `${name.replace(special.name, escapeOf)}:${value.replace(special.value, escapeOf)}\n`;
}

/** `head` is the command and the headers, each with its line end. */
function frameWithBody(head: string, body: Buffer): OutgoingFrame {
  return { head: `${head}content-length:${body.length}\n\n`, body, lastByte: 0 };
}

function lines(headers: HeaderPairs, version: Version): string {
  return headers.map(([name, value]) => headerLine(name, value, version)).join("");
}

/** "Value Encoding": it has no escapes, as in 1.0. */
export function connectedFrame(headers: HeaderPairs): string {
  return `CONNECTED\n${lines(headers, "1.0")}\n\0`;
}

export function receiptFrame(receipt: string, version: Version): string {
  return `RECEIPT\n${headerLine("receipt-id", receipt, version)}\n\0`;
}

/** "ERROR". A null version is not yet agreed, and "Protocol Negotiation" then has it list those we speak. */
export function errorFrame(
  why: Refusal,
  receipt: string | undefined,
  version: Version | null,
): OutgoingFrame {
  const headers: [string, string][] = [
    ["message", why.message],
    ["code", why.code],
    ["content-type", "text/plain;charset=utf-8"],
  ];
  if (receipt !== undefined) headers.push(["receipt-id", receipt]);
  if (version === null) headers.push(["version", VERSIONS.join(",")]);
  return frameWithBody(`ERROR\n${lines(headers, version ?? "1.0")}`, Buffer.from(why.message));
}

/** What a client takes for the broker's word, also where the broker has left it out. */
const RESERVED = new Set([
  "destination",
  "original-destination",
  "message-id",
  "subscription",
  "ack",
  "content-length",
  "content-type",
  "receipt",
  "receipt-id",
  "transaction",
  "redelivered",
  "persistent",
  "expires",
  "timestamp",
  "respool-attempt",
  "respool-replayed",
]);

interface Outgoing {
  message: Message;
  messageId: string;
  expiresAt: number | null;
  /** Lines that say to whom it goes and how often it has gone, ready to be sent. */
  lines: string;
}

function ownHeaders({ headers, properties }: Message, version: Version): string {
  let lines = "";
  for (const [name, value] of headers) {
    // Clients trim names, and some drop a carriage return from within one.
    const posesAsOurs = RESERVED.has(name.replace(/\s/g, ""));
    lines += headerLine(posesAsOurs ? `respool-header-${name}` : name, value, version);
  }
  // From another protocol these two come as properties alone.
  const { partitionKey, traceparent } = properties;
  if (partitionKey && !headers.some(([name]) => name === "JMSXGroupID"))
    lines += headerLine("JMSXGroupID", partitionKey, version);
  if (traceparent && !headers.some(([name]) => name === "traceparent"))
    lines += headerLine("traceparent", traceparent, version);
  return lines;
}

/** "MESSAGE". */
export function messageFrame(
  { message, messageId, expiresAt, lines }: Outgoing,
  version: Version,
): OutgoingFrame {
  const { publishedAt, properties, contentType, body } = message;
  const facts = `timestamp:${publishedAt}\nexpires:${expiresAt ?? 0}\npersistent:${!properties.direct}\n`;
  const type = contentType === null ? "" : headerLine("content-type", contentType, version);
  return frameWithBody(
    `MESSAGE\nmessage-id:${messageId}\n${lines}${facts}${type}${ownHeaders(message, version)}`,
    body,
  );
}
