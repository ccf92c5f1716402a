import { setMaxListeners } from "node:events";
import {
  type HttpSettings,
  type OutgoingMessage,
  type Output,
  type OutputAnswer,
  toHeaders,
} from "@respool/core";
import type { Clock } from "@respool/runtime";
import type { Dispatcher } from "undici";
import { CLOSED, cannotConnect, permanent } from "../answers.ts";
import type { AddressGuard } from "../network/address-guard.ts";
import { faultText } from "../network/fault-text.ts";
import { Exchange, type Outcome } from "./exchange.ts";
import { createSigner, messageHeaders, type Signer } from "./message-headers.ts";
import { openDispatcher, validateProxy } from "./proxy.ts";
import { responseAnswer } from "./response-answer.ts";
import { createSecretMask, type SecretMask } from "./secret-mask.ts";
import { undici } from "./undici.ts";

interface Options {
  clock: Clock;
  guard: AddressGuard;
  inOrder: boolean;
}

function unanswered(error: string): OutputAnswer {
  return { kind: "transient", error, retryAfterMs: null, unanswered: true };
}

export class HttpOutput implements Output {
  readonly #options: Options;
  readonly #url: URL;
  readonly #timeoutMs: number;
  readonly #urlFault: string | null;
  readonly #fixedHeaders: [string, string][];
  readonly #sign: Signer;
  readonly #mask: SecretMask;
  readonly #closing = new AbortController();
  readonly #pool: Dispatcher;

  constructor(settings: HttpSettings, options: Options) {
    this.#options = options;
    this.#url = new URL(settings.url);
    this.#timeoutMs = settings.timeoutMs;
    this.#urlFault = options.guard.validateUrl(this.#url) ?? validateProxy(this.#url);
    this.#fixedHeaders = Object.entries(settings.headers);
    if (!this.#fixedHeaders.some(([name]) => name.toLowerCase() === "user-agent")) {
      this.#fixedHeaders.push(["User-Agent", "Respool"]);
    }
    this.#sign = createSigner(settings.secret);
    this.#mask = createSecretMask(settings);

    const { signal } = this.#closing;
    setMaxListeners(0, signal);
    // The exchange times out first. This timeout and the signal end sockets that are still connecting.
    const timeoutMs = settings.timeoutMs + 1_000;
    this.#pool = openDispatcher(this.#url, { guard: options.guard, timeoutMs, signal });
  }

  get #mayBeProxied(): boolean {
    return !(this.#pool instanceof undici().Pool);
  }

  async send(message: OutgoingMessage): Promise<OutputAnswer> {
    if (this.#urlFault !== null) return cannotConnect(this.#url, this.#urlFault);
    const { clock } = this.#options;
    const own = messageHeaders(message);
    const isPacked = own.some(([name]) => name === "Content-Encoding");
    const fixed = this.#fixedHeaders.filter(
      ([name]) => !isPacked || name.toLowerCase() !== "content-encoding",
    );
    const pairs = [...fixed, ...own, ...this.#sign(message, clock.now())];
    // Of a flat list, undici's proxy agent keeps only the last header of each name.
    const headers = this.#mayBeProxied ? toHeaders(pairs) : pairs.flat();
    const path = this.#url.pathname + this.#url.search;
    const outcome = await new Promise<Outcome>((report) => {
      this.#pool.dispatch(
        { origin: this.#url.origin, method: "POST", path, headers, body: message.body },
        new Exchange(clock, this.#timeoutMs, report),
      );
    });
    return this.#answer(outcome, message);
  }

  async close(): Promise<void> {
    const destroyed = this.#pool.destroy();
    this.#closing.abort();
    await destroyed;
  }

  #answer(outcome: Outcome, { wasUnanswered }: OutgoingMessage): OutputAnswer {
    const { clock, inOrder } = this.#options;
    if (outcome.kind === "response") {
      if (outcome.status === 407 && this.#mayBeProxied)
        return cannotConnect(this.#url, "the proxy answered 407");
      return responseAnswer(outcome, { mask: this.#mask, inOrder, wasUnanswered, now: clock.now() });
    }
    if (this.#closing.signal.aborted) return CLOSED;
    if (outcome.kind === "timeout") {
      if (!outcome.sent) return cannotConnect(this.#url, `no connection after ${this.#timeoutMs} ms`);
      return unanswered(`No answer after ${this.#timeoutMs} ms`);
    }
    // What one message can provoke is never `unreachable`, or that message would hold the output down.
    const fault = faultText(outcome.error);
    if (outcome.error instanceof undici().errors.InvalidArgumentError) {
      return permanent("refused", `Cannot be sent over HTTP: ${fault}`);
    }
    if (outcome.sent) return unanswered(`No answer: ${fault}`);
    return cannotConnect(this.#url, fault);
  }
}
