import { gunzipSync, gzipSync } from "node:zlib";
import { newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { RawMqtt } from "@respool/testing/clients/raw-mqtt";
import { ackOf, stompClient } from "@respool/testing/clients/stomp-socket";
import { startDestination } from "@respool/testing/http-destination";
import { serverOn } from "@respool/testing/start-in-process";
import { STORES } from "@respool/testing/stores";
import { expect, test } from "vitest";

const PATIENT = { timeout: 20_000 };
const latin1 = (text: string): Buffer => Buffer.from(text, "latin1");

test.each(STORES)(
  "on %s, a stray byte in a consumer's error is replaced, and the failure is filed",
  async (store) => {
    const server = await serverOn(store);
    const { api } = server;
    const params = await newQueue(api, { maxAttempts: 1 });
    const publish = () => api.call("publishToQueue", { params, body: Buffer.from("x") });
    const failed = (count: number) =>
      expect.poll(() => statsOf(api, params), PATIENT).toMatchObject({ failed: count });

    await publish();
    const { receipt } = only(await receiveAll(api, params));
    await fetch(new URL(`/api/v1/workspaces/default/queues/${params.name}/settle`, server.url), {
      method: "POST",
      headers: { authorization: `Bearer ${server.adminToken}` },
      body: latin1(`{"fail":[{"receipt":"${receipt}","error":"http \xff \\u0000 \\ud800"}]}`),
    });
    await failed(1);

    await publish();
    const stomp = await stompClient(server);
    await stomp.ask("SUBSCRIBE", { destination: `/queue/${params.name}`, id: "s", ack: "client-individual" });
    const { id } = ackOf(only(await stomp.messages(1)));
    stomp.socket.write(latin1(`NACK\nid:${id}\nerror:stomp \xff D\\c\\temp\n\n\0`));
    await failed(2);
    await stomp.ask("DISCONNECT");

    await publish();
    const mqtt = await RawMqtt.connect(server);
    await mqtt.subscribe(`$queue/${params.name}`);
    const { messageId } = await mqtt.next("publish");
    const puback = mqtt.encode({
      cmd: "puback",
      messageId,
      reasonCode: 0x83,
      properties: { reasonString: "mqtt ??" },
    });
    mqtt.send(Buffer.concat([puback.subarray(0, -2), latin1("\xff\0")]));
    await failed(3);

    const { items } = await api.call("listFailures", { query: { queue: params.name } });
    expect(items.map(({ error }) => error).sort()).toEqual([
      "http \ufffd \ufffd \ufffd",
      "mqtt \ufffd\ufffd",
      "stomp \ufffd D:\\temp",
    ]);
  },
);

test.each(STORES)(
  "on %s, a packed body can be read by a webhook, also when it is replayed or edited",
  async (store) => {
    const { api } = await serverOn(store);
    const { url, received } = await startDestination((response) => response.writeHead(422).end());
    const params = await newQueue(api, { output: { type: "http", url } });
    const failure = async (requests: number) => {
      await expect.poll(() => received.length, PATIENT).toBe(requests);
      await expect.poll(() => statsOf(api, params), PATIENT).toMatchObject({ failed: 1 });
      return only((await api.call("listFailures", { query: { queue: params.name } })).items);
    };
    await api.call("publishToQueue", {
      params,
      headers: { "content-encoding": "gzip" },
      body: gzipSync("packed"),
    });
    await api.call("replayFailures", { body: { ids: [(await failure(1)).id] } });
    const { id, revision } = await api.call("getFailure", { params: { id: (await failure(2)).id } });
    await api.call("editFailure", { params: { id }, body: { body: "edited", revision } });
    await failure(3);

    const read = received.map(
      ({ request, body }) => `${request.headers["content-encoding"] === "gzip" ? gunzipSync(body) : body}`,
    );
    expect(read).toEqual(["packed", "packed", "edited"]);
  },
);
