import type { HttpSettings, MqttSettings, OutgoingMessage, PostgresSettings } from "@respool/core";

const COMMON = {
  name: null,
  timeoutMs: 10_000,
  concurrency: 16,
  perSecond: null,
  downAfter: 20,
  giveUpAfterMs: 86_400_000,
};

export function someSettings(settings: Partial<HttpSettings> & { url: string }): HttpSettings {
  return {
    type: "http",
    ...COMMON,
    headers: {},
    secret: null,
    ...settings,
  };
}

export function somePostgresSettings(url: string): PostgresSettings {
  const id = { name: "id", from: "field", source: null, unique: false } as const;
  return { ...COMMON, type: "postgres", url, password: null, schema: null, table: "orders", columns: [id] };
}

export function someMqttSettings(url: string): MqttSettings {
  return {
    ...COMMON,
    type: "mqtt",
    url,
    version: "5",
    username: null,
    password: null,
    qos: 1,
    topic: null,
    topicPrefix: null,
  };
}

export function aMessage(message: Partial<OutgoingMessage> = {}): OutgoingMessage {
  return {
    id: "m1",
    topic: "orders/new",
    contentType: "application/json",
    headers: [],
    traceparent: null,
    body: Buffer.from("{}"),
    publishedAt: 0,
    attempt: 1,
    replayed: false,
    wasUnanswered: false,
    idempotencyKey: "key-1",
    ...message,
  };
}
