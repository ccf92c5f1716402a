import { Client, type IMessage, type StompHeaders, Versions } from "@stomp/stompjs";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { only } from "../arrange.ts";
import type { LocalServer } from "../local-server.ts";

export function stompJs(server: LocalServer, version = "1.2"): Promise<Client> {
  const stompVersions = new Versions([version]);
  const url = `${server.url.replace("http", "ws")}stomp`;
  const client = new Client({
    webSocketFactory: () => new WebSocket(url, stompVersions.protocolVersions()),
    stompVersions,
    connectHeaders: { login: "anyone", passcode: server.adminToken, host: "/" },
    reconnectDelay: 0,
  });
  onTestFinished(() => client.deactivate());
  return new Promise((resolve, reject) => {
    client.onConnect = () => resolve(client);
    client.onStompError = ({ body }) => reject(new Error(body));
    client.activate();
  });
}

export function confirmed(client: Client, act: (headers: StompHeaders) => void): Promise<unknown> {
  return new Promise((resolve) => {
    client.watchForReceipt("done", resolve);
    act({ receipt: "done" });
  });
}

/** The function returned waits for the next message. */
export function subscribe(client: Client, destination: string): () => Promise<IMessage> {
  const messages: IMessage[] = [];
  client.subscribe(destination, (message) => messages.push(message), { ack: "client-individual" });
  return async () => {
    await expect.poll(() => messages.length, { interval: 5, timeout: 10_000 }).toBeGreaterThan(0);
    return only(messages.splice(0));
  };
}
