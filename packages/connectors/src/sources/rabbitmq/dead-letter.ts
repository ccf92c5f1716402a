import { createHash } from "node:crypto";
import { type DeadLetter, REPLAY_HEADER } from "@respool/core";
import {
  applicationDetails,
  type FailureDetails,
  mergeDetails,
  type NamedHeaders,
} from "../failure-details.ts";
import { checksum, readMark } from "../replay-note.ts";
import { brokerDetails, deathsIn, detailsOf } from "./deaths.ts";
import { type Field, fieldText, readableText } from "./field-table.ts";
import { type Properties, readProperties, writeProperties } from "./properties.ts";
import { exchangeOf } from "./routes.ts";

export function headerTexts(headers: readonly Field[]): Map<string, string> {
  return new Map(headers.map((field) => [field.name, readableText(field)]));
}

export function failureDetailsIn(headers: Field[], named: NamedHeaders): FailureDetails {
  const texts = headerTexts(headers);
  const deaths = deathsIn(headers);
  const { note } = readMark(texts.get(REPLAY_HEADER));
  // Spring writes down the way by which our replay came, and that led to one queue whatever its key.
  if (
    note.queue !== undefined &&
    note.key === texts.get("x-original-routingKey") &&
    ["", exchangeOf(note.queue)].includes(texts.get("x-original-exchange") ?? "")
  )
    texts.set("x-original-exchange", "").set("x-original-routingKey", note.queue);
  const written = applicationDetails(texts, named);
  const [newest] = deaths;
  // It has died again, and the error in its headers is the one that it was sent with.
  if (
    newest &&
    newest.queue === note.queue &&
    newest.stamp !== note.deaths &&
    checksum(written.error) === note.error
  )
    return detailsOf(newest);
  return mergeDetails(written, brokerDetails(deaths, texts));
}

/** Publishers reuse ids, and one message can die in two queues, so all that it holds counts. */
function fingerprintOf({ plain, headers }: Properties, body: Buffer): string {
  // A quorum queue adds these when it delivers again.
  const lasting = headers.filter(({ name }) => name !== "x-delivery-count" && name !== "x-acquired-count");
  return createHash("sha256")
    .update(writeProperties({ plain, headers: lasting }))
    .update(body)
    .digest("base64url");
}

function readOrNothing(bytes: Buffer): Properties {
  try {
    return readProperties(bytes);
  } catch {
    return { plain: new Map(), headers: [] };
  }
}

export function readDeadLetter(
  propertyBytes: Buffer,
  body: Buffer,
  named: NamedHeaders,
): Omit<DeadLetter, "acknowledge" | "mayBeRepeat"> {
  const properties = readOrNothing(propertyBytes);
  const { plain, headers } = properties;
  const mark = headers.find(({ name }) => name === REPLAY_HEADER);
  return {
    body,
    contentType: plain.get("content-type")?.text || null,
    headers: [
      ...[...plain]
        .filter(([name]) => name !== "content-type")
        .map(([name, { text }]) => [name, text] as const),
      ...headers
        .filter(({ name }) => name !== REPLAY_HEADER)
        .map(({ name, value }) => [name, fieldText(value)] as const),
    ],
    native: propertyBytes.toString("base64"),
    ...failureDetailsIn(headers, named),
    replayMark: readMark(mark && fieldText(mark.value)).mark,
    identity: plain.get("message-id")?.text ? fingerprintOf(properties, body) : null,
    fingerprint: () => fingerprintOf(properties, body),
  };
}
