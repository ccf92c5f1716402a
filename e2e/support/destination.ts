import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

type Fault = (body: string, idempotencyKey: string) => [status: number, text: string];

export interface Destination {
  url: string;
  /** How a path answers while it is broken. Any other path takes the message. */
  faults: Map<string, Fault>;
  /** The bodies that were taken. */
  delivered: Buffer[];
  close(): Promise<void>;
}

export async function startDestination(): Promise<Destination> {
  const faults = new Map<string, Fault>();
  const delivered: Buffer[] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const fault = faults.get(request.url?.slice(1) ?? "");
    if (!fault) delivered.push(body);
    const [status, text] = fault?.(body.toString(), String(request.headers["idempotency-key"])) ?? [204, ""];
    response.writeHead(status, { "Content-Type": "text/plain" }).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    faults,
    delivered,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
