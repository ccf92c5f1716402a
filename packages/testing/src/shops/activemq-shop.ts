import { randomUUID } from "node:crypto";
import { connect } from "node:net";
import { Client, type IStompSocket, StompSocketState } from "@stomp/stompjs";
import type { BrokerAddress } from "../brokers/server-folder.ts";
import { confirmed } from "../clients/stomp-js.ts";
import { forThreeReasons, type Shop } from "./shop.ts";

function overTcp(url: string): IStompSocket {
  const { hostname, port } = new URL(url);
  const tcp = connect({ host: hostname, port: Number(port), noDelay: true });
  const socket: IStompSocket = {
    url,
    readyState: StompSocketState.OPEN,
    ...{ onopen: null, onmessage: null, onerror: null, onclose: null },
    send: (data) => void tcp.write(data as string),
    close: () => tcp.destroy(),
  };
  tcp.on("connect", () => socket.onopen?.()).on("close", () => socket.onclose?.({}));
  tcp.on("data", (chunk) => socket.onmessage?.({ data: new Uint8Array(chunk).buffer }));
  return socket;
}

/** Its own errors are filed under headers that no library uses, which the source names. */
export async function activeMqShop({ url, username, password }: BrokerAddress): Promise<Shop> {
  const origin = `own.${randomUUID()}`;
  const [beside, dead] = [`${origin}.audit`, `DLQ.${origin}`];
  const client = new Client({
    webSocketFactory: () => overTcp(url),
    connectHeaders: { login: username, passcode: password },
    ...{ reconnectDelay: 0, heartbeatIncoming: 0, heartbeatOutgoing: 0 },
  });
  await new Promise((resolve) => Object.assign(client, { onConnect: resolve }).activate());
  const send = (queue: string, body: string, headers: Record<string, string>): void =>
    client.publish({ destination: `/queue/${queue}`, body, headers: { ...headers, persistent: "true" } });

  const shop: Shop = {
    source: {
      type: "activemq",
      url,
      username,
      password,
      queue: dead,
      errorHeader: "shopError",
      originHeader: "shopQueue",
    },
    origin,
    judge: forThreeReasons,
    accepted: [],
    turnedDown: 0,
    seenBeside: 0,
    async order(numbers) {
      client.begin("orders");
      for (const order of numbers)
        for (const queue of [origin, beside])
          send(queue, JSON.stringify({ order }), { transaction: "orders" });
      await confirmed(client, (receipt) =>
        client.webSocket?.send(`COMMIT\ntransaction:orders\nreceipt:${receipt.receipt}\n\n\0`),
      );
    },
    close: () => client.deactivate({ force: true }),
  };
  client.subscribe(`/queue/${beside}`, () => shop.seenBeside++);
  client.subscribe(
    `/queue/${origin}`,
    (message) => {
      const { order } = JSON.parse(message.body);
      const verdict = shop.judge(order);
      if (verdict === "accept") shop.accepted.push(order);
      else shop.turnedDown += 1;
      if (verdict === "reject") return message.nack();
      if (verdict !== "accept") {
        const mark = message.headers["respool-replay"];
        send(dead, message.body, {
          shopError: verdict.error,
          shopQueue: origin,
          ...(mark && { "respool-replay": mark }),
        });
      }
      message.ack();
    },
    { ack: "client-individual" },
  );
  return shop;
}
