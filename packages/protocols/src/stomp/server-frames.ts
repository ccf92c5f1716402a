import type { Refusal } from "@respool/contracts";
import type { HeaderPairs } from "@respool/core";
import type { OutgoingFrame } from "../wire/outgoing-frames.ts";
import { VERSIONS, type Version } from "./frame.ts";
import { headerLine } from "./header-text.ts";

/** `head` is the command and the headers, each with its line end. */
export function frameWithBody(head: string, body: Buffer): OutgoingFrame {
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
