import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type Answer = [status: number, body: string] | "never";

/** How each destination answers while it is broken. Mended, they all take everything. */
const FAULTS: Record<string, (body: string) => Answer> = {
  "/warehouse": (body) => {
    const column = /"(lot_code|batch)"/.exec(body)?.[1];
    return column ? [422, `column "${column}" does not exist`] : [204, ""];
  },
  "/billing": (body) => (body.includes('"currency":"CHF"') ? "never" : [204, ""]),
  "/line-3": () => [503, "controller is restarting"],
  "/carrier": () => [401, `token expired at ${new Date(Date.now() - 3_600_000).toISOString()}`],
};

interface Destinations {
  url: string;
  mended: boolean;
  close(): Promise<void>;
}

/** A real HTTP server on loopback, which plays the four systems that the demo's queues deliver to. */
export async function startDestinations(): Promise<Destinations> {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    const answer: Answer = (!destinations.mended && FAULTS[request.url ?? ""]?.(body)) || [204, ""];
    if (answer !== "never") response.writeHead(answer[0], { "Content-Type": "text/plain" }).end(answer[1]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const destinations: Destinations = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    mended: false,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
  return destinations;
}
