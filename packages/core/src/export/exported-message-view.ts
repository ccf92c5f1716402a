import type { ExportedMessage } from "@respool/contracts";
import type { Clocks } from "../expiry/lifetime.ts";
import { type Message, pairsIfNeeded } from "../spool/message.ts";
import { bodyView } from "../spool/message-view.ts";
import { isoTime } from "../time.ts";

export function exportedMessageView(clocks: Clocks, { headers, properties, body }: Message): ExportedMessage {
  return {
    enteredAt: isoTime(clocks.enteredAt),
    headerPairs: pairsIfNeeded(headers),
    mode: properties.direct && "direct",
    partitionKey: properties.partitionKey,
    mqtt: properties.mqtt,
    deadLetter: properties.deadLetter,
    ...bodyView(body),
  };
}
