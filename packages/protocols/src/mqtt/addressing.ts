import type { Qos, SessionSubscription } from "@respool/core";
import type { Addressed } from "./packet-writer.ts";

type Carried = Addressed["message"];

/** MQTT 5, 3.8.3.1: No Local keeps a client's own messages from it. */
export function takes({ noLocal }: SessionSubscription, message: Carried, clientId: string): boolean {
  return !noLocal || message.properties.mqtt?.clientId !== clientId;
}

/**
 * MQTT 5, 3.3.4: one copy for overlapping subscriptions, at the highest of their QoS and with all their
 * identifiers. A message that waited in a queue beyond its subscription goes at up to QoS 1.
 */
export function addressed(
  message: Carried,
  expiresAt: number | null,
  subscriptions: readonly SessionSubscription[],
): Addressed {
  const granted = subscriptions.length === 0 ? 1 : Math.max(...subscriptions.map(({ qos }) => qos));
  // One that came by another protocol counts as QoS 1 if it is persistent, and as 0 if it is direct.
  const published = message.properties.mqtt?.qos ?? (message.properties.direct ? 0 : 1);
  return {
    message,
    expiresAt,
    qos: Math.min(granted, published) as Qos,
    retain: !!message.properties.mqtt?.retain && subscriptions.some((one) => one.retainAsPublished),
    subscriptionIds: subscriptions.map(({ identifier }) => identifier).filter((id) => id !== null),
  };
}
