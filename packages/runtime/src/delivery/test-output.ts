import { randomUUID } from "node:crypto";
import type { OutputTest } from "@respool/contracts";
import type { At, Core, OutgoingMessage } from "@respool/core";
import { storedError } from "@respool/grouping";
import type { Clock } from "../clock.ts";
import { type OutputConnectors, openOutput } from "./output-task.ts";

/** A made-up message is never stored. Only a success has an effect: it ends an outage sooner. */
export async function testOutput(
  host: OutputConnectors & { core: Core; clock: Clock },
  at: At,
  name: string,
  actor: string,
): Promise<OutputTest> {
  const { clock, core } = host;
  const plan = await core.outputs.startTest(at, name, actor);
  const output = openOutput(host, plan);
  const id = `test-${randomUUID()}`;
  const startedAt = clock.now();
  const madeUp: OutgoingMessage = {
    id,
    idempotencyKey: id,
    topic: "$respool/test",
    contentType: "application/json",
    headers: [],
    traceparent: null,
    body: Buffer.from(JSON.stringify({ respool: "test" })),
    publishedAt: startedAt,
    attempt: 1,
    replayed: false,
    wasUnanswered: false,
  };
  const answer = await (output.check?.() ?? output.send(madeUp));
  const tookMs = Math.max(clock.now() - startedAt, 0);
  await output.close();
  if (answer.kind !== "delivered") return { delivered: false, error: storedError(answer.error), tookMs };
  await core.outputs.probe(plan.queueId);
  return { delivered: true, error: null, tookMs };
}
