import { inspect } from "node:util";

/** The last cause is often the reason. The bound is for a chain that leads back to itself. */
const MOST_CAUSES = 50;

/** What a handler threw, as a failure's text: each error's stack, which the broker groups by type and message. */
export function errorText(thrown: unknown): string {
  const parts: string[] = [];
  for (let error = thrown; parts.length < MOST_CAUSES; error = error.cause) {
    if (!(error instanceof Error)) {
      parts.push(typeof error === "string" ? error : inspect(error));
      break;
    }
    // A stack keeps the message that its error had when it was made.
    parts.push(error.stack?.includes(error.message) ? error.stack : `${error.name}: ${error.message}`);
    if (error.cause === undefined) break;
  }
  return parts.join("\nCaused by: ").toWellFormed();
}
