import { randomUUID } from "node:crypto";
import type { OutputTest } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { OutgoingMessage, At } from "@respool/core";
import { storedError } from "@respool/grouping";
import type { Context } from "../context.ts";
import { openOutput, outputPlan } from "./output-plan.ts";

/** A made-up message is never stored. Only a success has an effect: it ends an outage sooner. */
export async function testOutput(context: Context, at: At, name: string, actor: string): Promise<OutputTest> {
  const { clock, core } = context;
  const queue = await core.queues.find(at, name);
  if (queue.config.output) await core.audit.add(at, { action: "queue.test-output", target: name }, actor);
  const plan = outputPlan(queue, await core.drains.sources());
  if (!plan) throw new Refusal("no-output", `The queue ${JSON.stringify(queue.name)} has no output to test.`);
  const output = openOutput(context, plan);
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
  await core.queues.probe(at, queue.id);
  return { delivered: true, error: null, tookMs };
}
