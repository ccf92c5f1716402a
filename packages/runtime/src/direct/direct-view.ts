import type { DirectMessage } from "@respool/contracts";
import { publicMessageId } from "@respool/contracts";
import { bodyView, envelopeView } from "@respool/core";
import type { DirectDelivery } from "./direct-subscriber.ts";

export function directView({ message, expiresAt }: DirectDelivery): DirectMessage {
  const clocks = {
    enteredAt: message.publishedAt,
    lifetimeMs: expiresAt === null ? null : expiresAt - message.publishedAt,
  };
  return {
    id: publicMessageId(message),
    ...envelopeView(clocks, message),
    attempt: 1,
    replayed: false,
    ...bodyView(message.body),
  };
}
