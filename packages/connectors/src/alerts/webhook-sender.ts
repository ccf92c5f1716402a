import type { Alert, OutputAnswer, WebhookSettings } from "@respool/core";
import type { Clock } from "@respool/runtime";
import { SEND_TIMEOUT_MS, type WebhookSender } from "@respool/runtime";
import { unreachable } from "../answers.ts";
import { Exchange, type Outcome } from "../http/exchange.ts";
import { openDispatcher, validateProxy } from "../http/proxy.ts";
import { responseAnswer } from "../http/response-answer.ts";
import type { AddressGuard } from "../network/address-guard.ts";
import { faultText } from "../network/fault-text.ts";
import { linkLocalGuard } from "../network/link-local.ts";
import { slackMessage } from "./slack-message.ts";

function noAnswer(url: URL, why: string): OutputAnswer {
  return unreachable(`No answer from ${url.host}: ${why}`);
}

function answerTo(outcome: Outcome, url: URL, now: number): OutputAnswer {
  if (outcome.kind === "timeout") return noAnswer(url, `waited ${SEND_TIMEOUT_MS} ms`);
  if (outcome.kind === "fault") return noAnswer(url, faultText(outcome.error));
  // An error page may quote the URL, in any spelling. So only a bare code is kept, such as Slack's "no_service".
  const body = outcome.bodyStart.toString().trim();
  const code = /^[a-z]+(_[a-z]+){1,6}$/.test(body) && !url.href.includes(body) ? body : "";
  const bare = {
    ...outcome,
    reasonPhrase: "",
    contentType: undefined,
    bodyStart: Buffer.from(code),
    cut: false,
  };
  return responseAnswer(bare, { mask: (text) => text, inOrder: false, now });
}

/** Alerts are rare, so each has a connection of its own. It follows no redirect. */
export class HttpWebhookSender implements WebhookSender {
  readonly #clock: Clock;
  readonly #guard: AddressGuard;

  constructor(clock: Clock, guard: AddressGuard) {
    this.#clock = clock;
    this.#guard = guard;
  }

  validateUrl(url: string): string | null {
    return this.#guard.validateUrl(new URL(url));
  }

  async send(to: WebhookSettings, alert: Alert, stop?: AbortSignal): Promise<OutputAnswer> {
    const url = new URL(to.url);
    const urlFault = stop?.aborted
      ? "the server is stopping"
      : (this.validateUrl(to.url) ?? validateProxy(url));
    if (urlFault !== null) return noAnswer(url, urlFault);
    const closing = new AbortController();
    const client = openDispatcher(url, {
      guard: this.#guard,
      timeoutMs: SEND_TIMEOUT_MS + 1_000,
      signal: closing.signal,
    });
    const close = (): void => {
      void client.destroy(new Error("the server is stopping"));
      closing.abort();
    };
    stop?.addEventListener("abort", close);
    const outcome = await new Promise<Outcome>((report) => {
      client.dispatch(
        {
          origin: url.origin,
          method: "POST",
          path: url.pathname + url.search,
          headers: {
            "Content-Type": "application/json",
            "User-Agent": "Respool",
            "Idempotency-Key": alert.id,
          },
          body: JSON.stringify(to.format === "slack" ? slackMessage(alert) : alert),
        },
        new Exchange(this.#clock, SEND_TIMEOUT_MS, report),
      );
    });
    stop?.removeEventListener("abort", close);
    close();
    return answerTo(outcome, url, this.#clock.now());
  }
}

export function createWebhooks(options: { clock: Clock; allowLinkLocal: boolean }): WebhookSender {
  return new HttpWebhookSender(options.clock, linkLocalGuard(options));
}
