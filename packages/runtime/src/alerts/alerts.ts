import { setMaxListeners } from "node:events";
import type { Alert, Core, OutputAnswer, WebhookSettings } from "@respool/core";
import { Loop, type LoopHost } from "../background/loop.ts";

const EVERY_MS = 5_000;

export const SEND_TIMEOUT_MS = 10_000;

export interface WebhookSender {
  /** Why nothing can be sent there, as far as that shows without the network; or null. */
  validateUrl(url: string): string | null;
  /** Never rejects, and resolves within `SEND_TIMEOUT_MS`. No error holds more of the URL than its host. */
  send(to: WebhookSettings, alert: Alert, stop?: AbortSignal): Promise<OutputAnswer>;
}

/** One finds alerts and one sends them, so that a slow webhook makes nothing go unseen. */
export function createAlertLoops(
  parts: LoopHost & { core: Core; webhooks: WebhookSender },
  stop: AbortSignal,
): Loop[] {
  const { core, clock, webhooks } = parts;
  setMaxListeners(0, stop);
  const sender = new Loop({ name: "alert sending", unit: "alerts" }, parts, async (meter) => {
    const claims = await core.alertSending.claim(clock.now());
    if (claims.length === 0) return EVERY_MS;
    await Promise.all(
      claims.map(async (claimed) => {
        const answer = await webhooks.send(claimed.to, claimed.alert, stop);
        await core.alertSending.settle(clock.now(), claimed, answer);
      }),
    );
    meter.done += claims.length;
    return 0;
  });
  const sweep = new Loop({ name: "alerts", unit: "alerts" }, parts, async (meter) => {
    const raised = await core.alertSending.raise(clock.now());
    meter.done += raised;
    if (raised > 0) sender.wake();
    return EVERY_MS;
  });
  return [sweep, sender];
}
