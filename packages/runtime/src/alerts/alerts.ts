import { setMaxListeners } from "node:events";
import type { WebhookResult } from "@respool/contracts";
import { type Alert, type Core, type OutputAnswer, unusableUrl, type WebhookSettings } from "@respool/core";
import { Loop, type LoopHost } from "../background/loop.ts";
import type { InWorkspace } from "../workspaces/in-workspace.ts";

const EVERY_MS = 5_000;

export const SEND_TIMEOUT_MS = 10_000;

export interface WebhookSender {
  /** Why nothing can be sent there, as far as that shows without the network; or null. */
  validateUrl(url: string): string | null;
  /** Never rejects, and resolves within `SEND_TIMEOUT_MS`. No error holds more of the URL than its host. */
  send(to: WebhookSettings, alert: Alert, stop?: AbortSignal): Promise<OutputAnswer>;
}

export interface Alerts extends InWorkspace<Core["alerts"]> {
  /** Sent at once and only once, also during a snooze. */
  test(name: string, actor: string): Promise<WebhookResult>;
}

/** A workspace's alerts, with what needs the network. */
export function withSender(alerts: InWorkspace<Core["alerts"]>, webhooks: WebhookSender): Alerts {
  return {
    ...alerts,
    async put(name, input, ...rest) {
      const fault = input.url && webhooks.validateUrl(input.url);
      if (fault) throw unusableUrl("url", fault);
      return alerts.put(name, input, ...rest);
    },
    async test(name, actor) {
      const { webhookId, to, alert } = await alerts.testAlert(name, actor);
      const answer = await webhooks.send(to, alert);
      const result = { at: alert.at, title: alert.title, error: "error" in answer ? answer.error : null };
      await alerts.recordTest(webhookId, result, actor);
      return result;
    },
  };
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
