import { newQueue, only } from "@respool/testing/arrange";
import { stockClient } from "@respool/testing/clients/mqtt-client";
import { confirmed, stompJs, subscribe } from "@respool/testing/clients/stomp-js";
import { startDestination } from "@respool/testing/http-destination";
import { serverForFile } from "@respool/testing/start-in-process";
import { describe, expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;

const BODY = Buffer.from(Array.from({ length: 512 }, (_, index) => index % 256));
const HEADERS = { "correlation-id": "a:b\\d", note: "größe €5\nzwei" };
const SENT = { body: BODY.toString("base64"), contentType: "application/x-protobuf", headers: HEADERS };

const PUBLISHERS = {
  HTTP: (topic, trace = {}) =>
    api.call("publishBatch", {
      body: {
        messages: [
          { topic, ...trace, bodyBase64: SENT.body, contentType: SENT.contentType, headers: HEADERS },
        ],
      },
    }),
  async MQTT(topic, trace = {}) {
    const { client } = await stockClient(server);
    await client.publishAsync(topic, BODY, {
      qos: 1,
      properties: { contentType: SENT.contentType, userProperties: { ...HEADERS, ...trace } },
    });
  },
  async STOMP(topic, trace = {}) {
    const client = await stompJs(server);
    const headers = { ...HEADERS, ...trace, "content-type": SENT.contentType, persistent: "true" };
    await confirmed(client, (receipt) =>
      client.publish({
        destination: `/topic/${topic}`,
        binaryBody: BODY,
        headers: { ...headers, ...receipt },
      }),
    );
  },
};

/** Each reads from a queue or a topic, and gives a function that waits for one message. */
async function overMqtt(filter: string) {
  const { client, next } = await stockClient(server);
  await client.subscribeAsync(filter, { qos: 1 });
  return async () => {
    const { payload, properties } = await next();
    return {
      body: payload.toString("base64"),
      contentType: properties.contentType,
      headers: { ...properties.userProperties },
    };
  };
}

async function overStomp(destination: string) {
  const client = await stompJs(server);
  const next = subscribe(client, destination);
  // Frames are handled in order, so this receipt also says that the subscription stands.
  await confirmed(client, (headers) => client.publish({ destination: "/topic/nobody", headers }));
  return async () => {
    const { binaryBody, headers } = await next();
    const own = Object.fromEntries(Object.keys(HEADERS).map((name) => [name, headers[name]]));
    return {
      body: Buffer.from(binaryBody).toString("base64"),
      contentType: headers["content-type"],
      headers: own,
    };
  };
}

const CONSUMERS = {
  "an HTTP consumer": async (_topic, name) => async () => {
    const { bodyBase64, contentType, headers } = only(
      (await api.call("receive", { params: { name } })).items,
    );
    return { body: bodyBase64, contentType, headers };
  },
  "an MQTT subscriber": (topic) => overMqtt(topic),
  "an MQTT consumer": (_topic, name) => overMqtt(`$queue/${name}`),
  "a STOMP subscriber": (topic) => overStomp(`/topic/${topic}`),
  "a STOMP consumer": (_topic, name) => overStomp(`/queue/${name}`),
};

describe.each(Object.entries(PUBLISHERS))(
  "G5: a binary body with headers, published over %s",
  (protocol, publish) => {
    test.each(Object.entries(CONSUMERS))("reaches %s unchanged", async (consumer, listen) => {
      const topic = `${protocol}/${consumer}`;
      const { name } = await newQueue(api, { subscriptions: [topic] });
      const next = await listen(topic, name);
      await publish(topic);

      expect(await next()).toEqual(SENT);
    });
  },
);

test.each(Object.entries(PUBLISHERS))(
  "a traceparent from %s reaches an output, a subscriber and Trace",
  async (protocol, publish) => {
    const traceparent = `00-${"a".repeat(32)}-${"b".repeat(16)}-01`;
    const topic = `${protocol}/traced`;
    const { url, received } = await startDestination((response) => response.writeHead(422).end());
    const { name: queue } = await newQueue(api, { subscriptions: [topic], output: { type: "http", url } });
    const next = await overMqtt(topic);
    await publish(topic, { traceparent });

    expect((await next()).headers).toEqual({ ...HEADERS, traceparent });
    const failures = async () => (await api.call("listFailures", { query: { queue } })).items;
    await expect.poll(failures).toHaveLength(1);
    expect(only(received).request.headers.traceparent).toBe(traceparent);
    expect(await api.call("getFailure", { params: only(await failures()) })).toMatchObject({ traceparent });
  },
);
