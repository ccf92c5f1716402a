import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isLoopback } from "@respool/bff/loopback";
import { DEFAULT_WORKSPACE, queueInput, replayLogInput } from "@respool/contracts";
import type { Publication } from "@respool/core";
import type { ServerFlags } from "../flags.ts";
import { runUntilSignal } from "../run-until-signal.ts";
import type { StartDemo } from "../server.ts";
import { startServer } from "../server.ts";
import { startClients } from "./clients.ts";
import { startDestinations } from "./destinations.ts";
import { everydayTraffic, newerReading, troubledTraffic, unreadTraffic } from "./producers.ts";

const TICK_MS = 1_000;
/** The largest cause goes on growing until the visitor mends it. */
const TICKS_PER_BAD_READING = 10;

/** Slow enough that a replay to the dashboard can be watched. */
const DASHBOARD_PER_TICK = 10;

function queues(url: string): Record<string, object> {
  const output = (name: string, more: object = {}): object => ({
    type: "http",
    name,
    url: `${url}/${name}`,
    ...more,
  });
  return {
    readings: { subscriptions: ["plant/>"], output: output("warehouse") },
    orders: {
      subscriptions: ["shop/orders/>"],
      maxAttempts: 2,
      retryDelayMs: 100,
      // Only some orders hang, and a run of them must fail rather than count as an outage.
      output: output("billing", { timeoutMs: 500, concurrency: 48, downAfter: 500 }),
    },
    setpoints: {
      subscriptions: ["control/line3/*"],
      inOrder: true,
      freshnessMs: 1_500,
      output: output("line-3"),
    },
    shipments: { subscriptions: ["shop/shipments/>"], output: output("carrier") },
    reports: { subscriptions: ["shop/reports/>"], maxMessages: 30 },
    dashboard: { type: "topic-endpoint", subscriptions: ["plant/north/line3/*"] },
  };
}

/** A small plant with a shop. Every failure in it comes about by a real delivery or deadline. */
const startPlant: StartDemo = async (broker) => {
  const workspace = await broker.workspaces.open(DEFAULT_WORKSPACE);
  const destinations = await startDestinations();
  // A visitor may fill, close or delete a queue, and a refused publish is then no fault.
  const publish = (messages: Publication[]): Promise<unknown> =>
    workspace.publisher.publish(messages, "demo").catch(() => null);

  const filter = { topicFilterEnabled: true, subscriptions: ["plant/>", "shop/>"] };
  await workspace.replayLog.put(replayLogInput.parse({ maxSpoolMb: 1, ...filter }), "demo");
  for (const [name, settings] of Object.entries(queues(destinations.url))) {
    await workspace.queues.put(name, queueInput.parse(settings), "demo");
  }
  await publish([...everydayTraffic(), ...troubledTraffic(), ...unreadTraffic()]);
  const readDashboard = async (): Promise<void> => {
    const consumer = { actor: "demo", address: "127.0.0.1" };
    const request = { max: DASHBOARD_PER_TICK, waitMs: 0, consumer: "wall display" };
    const ack = (await workspace.consumers.receive("dashboard", request, consumer)).map(
      ({ receipt }) => receipt,
    );
    await workspace.consumers.settle("dashboard", { ack, extend: [], fail: [] }, consumer);
  };
  let ticks = 0;
  const timer = setInterval(() => {
    ticks += 1;
    readDashboard().catch(() => null);
    void publish([...everydayTraffic(), ...(ticks % TICKS_PER_BAD_READING === 0 ? [newerReading()] : [])]);
  }, TICK_MS);

  let stopClients = (): void => undefined;

  return {
    async connect(server) {
      stopClients = await startClients(broker, server);
    },
    get mended() {
      return destinations.mended;
    },
    async setMended(mended) {
      const breaking = destinations.mended && !mended;
      destinations.mended = mended;
      if (breaking) await publish(troubledTraffic());
    },
    async stop() {
      clearInterval(timer);
      stopClients();
      await destinations.close();
    },
  };
};

/** Always in a new folder, so that the demo's data never mixes with real data. */
export async function runDemo(flags: ServerFlags): Promise<void> {
  const parent = flags.data ?? tmpdir();
  await mkdir(parent, { recursive: true });
  const data = await mkdtemp(join(parent, "respool-demo-"));
  const auth = flags.auth ?? (isLoopback(flags.host) ? "none" : "tokens");
  try {
    const note = "This is the demo. All that it stores is deleted when it stops.";
    await runUntilSignal(() => startServer({ ...flags, auth, data }, startPlant), note);
  } finally {
    await rm(data, { recursive: true, force: true });
  }
}
