import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Answer {
  status: number;
  headers?: Record<string, string>;
}

export interface Webhook {
  url: string;
  close(): void;
}

export async function startWebhook(answer: (body: string) => Answer | Promise<Answer>): Promise<Webhook> {
  const server = createServer(async (request, response) => {
    // A kill cuts requests short.
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const { status, headers } = await answer(body);
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
