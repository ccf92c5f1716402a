import { KB, LIMITS, MB } from "@respool/contracts";

export const MQTT_LIMITS = {
  /** All that a client may make the server hold before it has signed in. */
  connectBytes: 128 * KB,
  /** Of any later packet but PUBLISH. */
  controlBytes: MB,
  /** Of one packet's properties. A PUBLISH may be this much larger than the largest body. */
  propertyBytes: 256 * KB,
  clientIdBytes: 1_024,
  receiveMaximum: 1_024,
  /** In each direction. */
  topicAliases: 64,
  /** The most messages that a client has unacknowledged, whatever its Receive Maximum. */
  inFlight: 500,
  /** The session's own queue takes one of its connection's places. */
  subscriptions: LIMITS.subscriptionsPerConnection - 1,
} as const;

export function mostPublishBytes(maxBodyBytes: number): number {
  return Math.min(maxBodyBytes + MQTT_LIMITS.propertyBytes, 2 ** 28 - 1);
}
