import { ApiError } from "@respool/testing/clients/api-client";
import type { TestServer } from "@respool/testing/start-server";
import { ErrorWithReasonCode } from "mqtt";
import type { Ledger, Line } from "./ledger.ts";
import type { Load } from "./load.ts";
import { messageOn } from "./message.ts";
import type { Random } from "./random.ts";
import { type Protocol, SENDERS } from "./senders.ts";

const MQTT_QUOTA_EXCEEDED = 0x97;
const REFUSED_ONE_IN = 8;
/** If `spill` held every body, none would ever be freed. */
const SPILLED_ONE_IN = 4;

/** A queue with no room subscribes to `refused/>`. */
function route(mayBeRefused: boolean, random: Random): string {
  if (mayBeRefused && random.below(REFUSED_ONE_IN) === 0) return "refused";
  return random.below(SPILLED_ONE_IN) === 0 ? "spilled" : "taken";
}

async function record(lines: readonly Line[], answer: Promise<unknown>): Promise<void> {
  const outcome = await answer.then(
    () => "confirmed" as const,
    (error) => {
      if (error instanceof ApiError && error.problem.code === "queue-full") return "refused" as const;
      if (error instanceof ErrorWithReasonCode && error.code === MQTT_QUOTA_EXCEEDED)
        return "refused" as const;
      throw error;
    },
  );
  for (const line of lines) line.publish = outcome;
}

function sendBatch({ api }: TestServer, lines: readonly Line[]): Promise<void> {
  const messages = lines.map(({ topic }) => {
    const { body, ...rest } = messageOn(topic);
    return { ...rest, bodyBase64: body.toString("base64"), idempotencyKey: topic };
  });
  return record(lines, api.call("publishBatch", { body: { messages } }));
}

/** Sends again, with the same keys, each batch that got no answer and the last that was confirmed. */
async function repeatBatches(server: TestServer, { lines }: Ledger): Promise<void> {
  const overHttp = lines.filter(({ protocol }) => protocol === "HTTP");
  const lastConfirmed = overHttp.filter(({ publish }) => publish === "confirmed").slice(-1);
  const unknown = overHttp.filter(({ publish }) => publish === "unknown");
  for (const repeated of new Set([...lastConfirmed, ...unknown].map(({ batch }) => batch)))
    await sendBatch(
      server,
      overHttp.filter(({ batch }) => batch === repeated),
    );
}

export async function publishBatches(load: Load, random: Random): Promise<void> {
  await repeatBatches(load.server, load.ledger);
  while (load.isRunning) {
    const routes = Array.from({ length: 1 + random.below(100) }, (_, index) =>
      route(index === 0, random),
    ).reverse();
    load.emit("publishing");
    await sendBatch(load.server, load.ledger.publishing("HTTP", routes));
    load.emit("HTTP");
  }
}

export async function publishOver(protocol: Protocol, load: Load, random: Random): Promise<void> {
  const sender = await SENDERS[protocol](load.server);
  const send = (): Promise<void> => {
    // STOMP does not refuse when a queue is full: it withholds the receipt.
    const lines = load.ledger.publishing(protocol, [route(protocol !== "STOMP", random)]);
    return record(lines, Promise.all(lines.map(({ topic }) => sender.send(messageOn(topic)))));
  };
  try {
    while (load.isRunning) {
      load.emit("publishing");
      const sent = Array.from({ length: 1 + random.below(10) }, send);
      // Every confirm must be in the ledger before a failure ends this.
      await Promise.allSettled(sent);
      await Promise.all(sent);
      load.emit(protocol);
    }
  } finally {
    sender.close();
  }
}
