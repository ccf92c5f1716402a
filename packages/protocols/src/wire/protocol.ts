import type { Caller } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import { ANYONE } from "@respool/core";
import type { Broker, Logger } from "@respool/runtime";
import type { Wire, WireHandler } from "./wire.ts";

export interface ProtocolOptions {
  broker: Broker;
  logger: Logger;
  /** `none` gives every client every grant. */
  auth: "tokens" | "none";
  version: string;
  /** An MQTT 5 client that asks for a longer keep-alive, or for none, is given this one. */
  mqttMaxKeepAliveSeconds?: number;
}

/** Translates between one protocol and the core, on whatever transport. */
export interface Protocol {
  /** The WebSocket subprotocols that it speaks, best first. */
  subprotocols: readonly string[];
  /** Whether WebSocket text frames are taken, and sent where the bytes are valid UTF-8. */
  usesText: boolean;
  accept(wire: Wire): WireHandler;
  /** After its wires have closed: ends its own background work. */
  stop(): Promise<void>;
}

export async function callerOf(
  { broker, auth }: ProtocolOptions,
  token: string | undefined,
): Promise<Caller> {
  if (auth === "none") return ANYONE;
  if (!token) throw new Refusal("unauthenticated", "Give a token as the password.");
  const caller = await broker.callers.byToken(token);
  if (!caller)
    throw new Refusal(
      "wrong-credentials",
      "The password is not a known token. It may have expired or been revoked.",
    );
  return caller;
}
