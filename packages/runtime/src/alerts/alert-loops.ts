import { setMaxListeners } from "node:events";
import { alertFor } from "@respool/core";
import { Loop } from "../background/loop.ts";
import type { Context } from "../context.ts";

const EVERY_MS = 5_000;

/** One finds alerts and one sends them, so that a slow webhook makes nothing go unseen. */
export function createAlertLoops(context: Context, stop: AbortSignal): Loop[] {
  const { store, clock, webhooks } = context;
  setMaxListeners(0, stop);
  const sender = new Loop({ name: "alert sending", unit: "alerts" }, context, async (meter) => {
    const claims = await store.alerts.claim(clock.now());
    if (claims.length === 0) return EVERY_MS;
    const address = await store.access.consoleAddress();
    await Promise.all(
      claims.map(async (claimed) => {
        const answer = await webhooks.send(claimed.to, alertFor(claimed.to, claimed.alert, address), stop);
        await store.alerts.settle(claimed, answer, clock.now());
      }),
    );
    meter.done += claims.length;
    return 0;
  });
  const sweep = new Loop({ name: "alerts", unit: "alerts" }, context, async (meter) => {
    const raised = await store.alerts.raise(clock.now());
    meter.done += raised;
    if (raised > 0) sender.wake();
    return EVERY_MS;
  });
  return [sweep, sender];
}
