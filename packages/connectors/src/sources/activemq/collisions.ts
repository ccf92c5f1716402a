import type { Frame } from "./frame.ts";
import { LARGEST_BODY_BYTES } from "./frame-reader.ts";
import { validateHeaders } from "./publication.ts";

// Each reason here completes "N messages …".

/**
 * STOMP has one set of names for its own headers and for JMS properties, so one hides the other. A selector still
 * sees the property. Each entry is true of a message that is free of it.
 */
export const FREE_OF: ReadonlyMap<string, string> = new Map([
  ..."destination expires persistent priority receipt redelivered subscription timestamp transaction type"
    .split(" ")
    .map((name) => [collision(name), `${name} IS NULL`] as const),
  // A STOMP client that republishes a message often copies this header along with the others.
  [collision("ack"), "(ack IS NULL OR ack LIKE 'ID:%')"],
]);

export const NOT_REMOVED = "that Respool has stored, and ActiveMQ does not hand over to be removed";

function collision(name: string): string {
  return `with a property named "${name}", which STOMP uses itself`;
}

/** Why the frame is not the whole message, or a replay would not be the same message; or null. */
export function validateFrame({ headers, body, isTooLarge, hasOddName }: Frame): string | null {
  if (isTooLarge) return `over ${LARGEST_BODY_BYTES / 2 ** 20} MiB`;
  if (hasOddName) return "with a colon or a line break in the name of a property";
  const byName = new Map(headers);
  const length = byName.get("content-length");
  if (length === undefined && body.length === 0)
    return "with a map, object, stream or empty body, which STOMP does not tell apart";
  if (length === undefined && body.includes(0)) return "with a zero byte in a text";
  if (length !== undefined && length !== String(body.length)) return collision("content-length");
  if (!byName.get("message-id")?.startsWith("ID:")) return collision("message-id");
  const kind = byName.get("amq-msg-type")?.toLowerCase() ?? "text";
  if (kind !== "text" && (kind !== "bytes" || length === undefined)) return collision("amq-msg-type");
  if (byName.get("transformation")?.startsWith("jms-")) return collision("transformation");
  const fault = validateHeaders(headers);
  return fault && `that could not be sent back, as ${fault}`;
}
