import type { Fields } from "../codec/fields.ts";
import { readDisconnect } from "../codec/read-packets.ts";
import { protocolError, REASON } from "../reason-codes.ts";
import type { Client } from "./client.ts";
import { expiryMsOf } from "./connect.ts";

export function onDisconnect({ session, writer, close }: Client, fields: Fields): void {
  const { reasonCode, properties } = readDisconnect(fields, writer.version);
  if (properties.sessionExpiry !== undefined) {
    // MQTT 5, 3.14.2.2.2.
    if (session.expiryMs === 0 && properties.sessionExpiry !== 0)
      throw protocolError("A session that was to end with its connection cannot be given an expiry now.");
    session.expiryMs = expiryMsOf(properties.sessionExpiry);
  }
  // MQTT 5, 3.14.4: only a normal disconnection takes the will back.
  session.saidGoodbye = reasonCode === REASON.success;
  if (session.saidGoodbye) session.will = null;
  close();
}
