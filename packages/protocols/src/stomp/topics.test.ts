import { newQueue, only, receiveAll } from "@respool/testing/arrange";
import { ackOf, stompClient, texts } from "@respool/testing/clients/stomp-socket";
import { serverForFile, serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;

test.each([
  ["/topic/a.>", ["/topic/a", "/topic/a.b", "/topic/a.b.c", "/topic/a/v1.2"]],
  ["/topic/a/>", ["/topic/a/b", "/topic/a/b/c", "/topic/a/v1.2"]],
  ["/topic/a.*.c", ["/topic/a.b.c"]],
  ["/topic/a/v*", ["/topic/a/v1.2"]],
])("%s gets %j", async (destination, expected) => {
  const client = await stompClient(server);
  await client.ask("SUBSCRIBE", { destination, id: "1" });
  for (const name of ["a", "a.b", "a/b/c", "a/v1.2", "ab"])
    client.write("SEND", { destination: `/topic/${name}` });
  expect((await client.rest()).map(({ headers }) => headers.destination)).toEqual(expected);
});

test("a dotted topic reaches a queue's subscription, and says whether it was persistent", async () => {
  const params = await newQueue(api, { subscriptions: ["plant/*/temp"] });
  const client = await stompClient(server);
  await client.ask("SUBSCRIBE", { destination: "/topic/plant.>", id: "1" });
  client.write("SEND", { destination: "/topic/plant.a.temp", persistent: "true" });
  client.write("SEND", { destination: "/topic/plant.a.speed" });
  expect((await client.rest()).map(({ headers }) => headers.persistent)).toEqual(["true", "false"]);
  expect(only(await receiveAll(api, params)).topic).toBe("plant/a/temp");
});

test.each(["1.0", "1.1", "1.2"])("in %s an ACK on a direct topic is harmless", async (version) => {
  const client = await stompClient(server, { "accept-version": version });
  await client.ask("SUBSCRIBE", { destination: "/topic/acked", id: "1", ack: "client" });
  await client.ask("SEND", { destination: "/topic/acked" });
  const message = await client.next();
  await client.ask(
    "ACK",
    version === "1.2" ? ackOf(message) : { "message-id": message.headers["message-id"] ?? "" },
  );
  await client.ask("UNSUBSCRIBE", { id: "1" });
  await client.ask("SEND", { destination: "/topic/acked" });
  expect(await client.rest()).toEqual([]);
});

test("deliver-to-one goes in turns to the best priority, and to whoever has the override", async () => {
  const destination = "/topic/jobs/print";
  const subscribers = [];
  for (const [override, priority] of ["false,1", "false,1", "false,2", "true,4"].map((one) =>
    one.split(","),
  )) {
    const client = await stompClient(server, {
      "dto-override": `${override}`,
      "dto-priority": `${priority}`,
    });
    await client.ask("SUBSCRIBE", { destination, id: "1" });
    subscribers.push(client);
  }
  const sender = await stompClient(server, { "deliver-to-one": "true" });
  await sender.ask("SEND", { destination }, "a");
  await sender.ask("SEND", { destination, "deliver-to-one": "false" }, "all");
  await (await stompClient(server)).ask("SEND", { destination, "deliver-to-one": "true" }, "b");

  const got = await Promise.all(subscribers.map(async (client) => texts(await client.rest())));
  expect(got).toEqual([["a", "all"], ["all", "b"], ["all"], ["a", "all", "b"]]);
});

test("a durable subscription is a topic endpoint that outlives a restart, until UNSUBSCRIBE names it", async () => {
  const own = await serverForTest();
  const grants = { default: ["messages:consume" as const] };
  const { token } = await own.api.call("createToken", { body: { name: "reader", grants } });
  const connect = { passcode: token, "client-id": "till:1" };
  const durable = { destination: "/topic/prices.>", id: "1", "activemq.subscriptionName": "all" };
  const params = { name: "stomp:till%3A1:all" };
  const first = await stompClient(own, connect);
  await first.ask("SUBSCRIBE", durable);
  await first.ask("UNSUBSCRIBE", { id: "1" });
  await (await stompClient(own)).ask(
    "SEND",
    { destination: "/topic/prices.tea", persistent: "true" },
    "2.10",
  );
  await own.restart();
  expect(await own.api.call("getQueue", { params })).toMatchObject({
    type: "topic-endpoint",
    stats: { waiting: 1 },
  });

  const second = await stompClient(own, connect);
  await second.ask("SUBSCRIBE", durable);
  expect(await second.next()).toMatchObject({ text: "2.10", headers: { destination: "/topic/prices.tea" } });
  await second.ask("UNSUBSCRIBE", durable);
  expect((await own.api.refusal("getQueue", { params })).code).toBe("not-found");
  expect(await second.refusal("UNSUBSCRIBE", durable)).toContain('There is no durable subscription "all"');
});

test("a durable subscription can change its topic, but not under another consumer", async () => {
  const durable = { id: "1", "activemq.subscriptionName": "news" };
  const connect = { "client-id": "desk" };
  const first = await stompClient(server, connect);
  await first.ask("SUBSCRIBE", { ...durable, destination: "/topic/news/old" });
  for (const command of ["SUBSCRIBE", "UNSUBSCRIBE"]) {
    const second = await stompClient(server, connect);
    expect(await second.refusal(command, { ...durable, destination: "/topic/news/new" })).toContain(
      "has a consumer",
    );
  }
  await first.ask("UNSUBSCRIBE", { id: "1" });
  await first.ask("SUBSCRIBE", { ...durable, destination: "/topic/news/new" });
  const { subscriptions } = await api.call("getQueue", { params: { name: "stomp:desk:news" } });
  expect(subscriptions).toEqual(["news/new"]);
});
