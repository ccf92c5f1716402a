import type { Api } from "@respool/contracts";
import { type ClientConnection, directView } from "@respool/runtime";
import { clientAddress } from "../http/origin.ts";
import { problemOf } from "../http/problems.ts";
import type { Call } from "./handler.ts";

/** Keeps a proxy from taking a quiet stream for a dead one, and finds a subscriber that has vanished. */
const KEEP_ALIVE_MS = 15_000;

/** A direct subscription as server-sent events. If the broker ends it, a last event `end` says why. */
export async function streamDirectMessages({
  broker,
  caller,
  workspace,
  query,
  request,
  response,
}: Call<Api["subscribe"]>): Promise<undefined> {
  const { clients, clock } = broker;
  const write = (text: string): void => {
    if (!response.writableEnded && !response.write(text)) connection.setWritable(false);
  };
  const connection: ClientConnection = await clients.connect({
    caller,
    workspace: workspace.name,
    peer: {
      protocol: "sse",
      version: null,
      transport: request.secure ? "https" : "http",
      address: clientAddress(request),
      clientId: query.clientId ?? null,
    },
    overrides: {
      deliverToOneOverride: query.override && query.override === "true",
      localPriority: query.priority,
    },
    link: {
      sendDirect: (delivery) => write(`data: ${JSON.stringify(directView(delivery))}\n\n`),
      pauseReading: () => undefined,
      end(why) {
        // One that does not read would never let the stream end in good order.
        if (response.writableNeedDrain) response.destroy();
        else response.end(`event: end\ndata: ${JSON.stringify(problemOf(why))}\n\n`);
        void connection.close();
      },
    },
  });
  if (response.destroyed || request.method === "HEAD") {
    response.end();
    return void connection.close();
  }
  connection.subscribe(query.topic, "respool");
  // nginx would hold the events back otherwise.
  response.set({ "Content-Type": "text/event-stream", "X-Accel-Buffering": "no" });
  let cancelTimer = (): void => undefined;
  const keepAlive = (): void => {
    if (!response.writableNeedDrain) write(":\n\n");
    cancelTimer = clock.after(KEEP_ALIVE_MS, keepAlive);
  };
  response.on("drain", () => connection.setWritable(true));
  response.once("close", () => {
    cancelTimer();
    void connection.close();
  });
  await connection.subscribed();
  if (!response.closed) keepAlive();
  return undefined;
}
