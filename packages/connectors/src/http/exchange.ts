import type { Clock } from "@respool/runtime";
import type { Dispatcher } from "undici";

/** What tells two errors apart may come at the end of a long one. */
const ERROR_BODY_BYTES = 1024 * 1024;
const OTHER_BODY_BYTES = 8 * 1024;
const BODY_WAIT_MS = 1_000;

interface Head {
  status: number;
  reasonPhrase: string;
  retryAfter: string | undefined;
  contentType: string | undefined;
}

export interface Response extends Head {
  kind: "response";
  bodyStart: Buffer;
  cut: boolean;
}

/** `sent`: there was a connection, and the request was written to it. */
export type Outcome =
  Response | { kind: "timeout"; sent: boolean } | { kind: "fault"; sent: boolean; error: Error };

/** Follows one request until its outcome is known, which is at most `timeoutMs` later. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #clock: Clock;
  readonly #report: (outcome: Outcome) => void;
  readonly #cancelTimers: (() => void)[];
  readonly #chunks: Buffer[] = [];
  #bytes = 0;
  #mostBytes = OTHER_BODY_BYTES;
  #controller: Dispatcher.DispatchController | null = null;
  #head: Head | null = null;
  #ended = false;

  constructor(clock: Clock, timeoutMs: number, report: (outcome: Outcome) => void) {
    this.#clock = clock;
    this.#report = report;
    this.#cancelTimers = [clock.after(timeoutMs, () => this.#stopWaiting())];
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    // The connection came too late: the message has been reported as not sent.
    if (this.#ended) this.#abort();
  }

  onResponseStart(
    _: Dispatcher.DispatchController,
    status: number,
    headers: Record<string, string | string[] | undefined>,
    reasonPhrase = "",
  ): void {
    if (status < 200) return;
    const first = (name: string): string | undefined => [headers[name]].flat()[0];
    this.#head = {
      status,
      reasonPhrase,
      retryAfter: first("retry-after"),
      contentType: first("content-type"),
    };
    if (status >= 300) this.#mostBytes = ERROR_BODY_BYTES;
    this.#cancelTimers.push(this.#clock.after(BODY_WAIT_MS, () => this.#stopWaiting()));
  }

  onResponseData(_: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes > this.#mostBytes) this.#stopWaiting();
  }

  onResponseEnd(): void {
    if (this.#head) this.#end(this.#response(this.#head, false));
  }

  onResponseError(_: Dispatcher.DispatchController, error: Error): void {
    const sent = this.#controller !== null;
    this.#end(this.#head ? this.#response(this.#head, true) : { kind: "fault", sent, error });
  }

  #stopWaiting(): void {
    const sent = this.#controller !== null;
    this.#end(this.#head ? this.#response(this.#head, true) : { kind: "timeout", sent });
    this.#abort();
  }

  #abort(): void {
    this.#controller?.abort(new Error("The answer is no longer awaited"));
  }

  #response(head: Head, cut: boolean): Response {
    const bodyStart = Buffer.concat(this.#chunks, Math.min(this.#bytes, this.#mostBytes));
    return { kind: "response", ...head, bodyStart, cut };
  }

  #end(outcome: Outcome): void {
    if (this.#ended) return;
    this.#ended = true;
    for (const cancel of this.#cancelTimers) cancel();
    this.#report(outcome);
  }
}
