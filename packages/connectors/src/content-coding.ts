import type { OutgoingMessage } from "@respool/core";

// AMQP clients often name a charset here, for which an HTTP server would answer 415.
const NO_CODING = /^(identity|binary|(us-)?ascii|utf-?\d.*|iso-.*|windows-.*|latin-?\d)$/;

/** What was done to the body, in order, as its `Content-Encoding` headers say. */
export function contentCodings({ headers }: Pick<OutgoingMessage, "headers">): string[] {
  return headers
    .filter(([name]) => name.toLowerCase() === "content-encoding")
    .flatMap(([, value]) => value.toLowerCase().split(/[,:]/))
    .map((coding) => coding.trim())
    .filter((coding) => /^[a-z0-9._-]+$/.test(coding) && !NO_CODING.test(coding));
}
