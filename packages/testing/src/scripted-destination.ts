import type { OutgoingMessage, OutputAnswer, OutputFactory } from "@respool/core";

export const OUTPUT = { type: "http", url: "http://destination.test/in", name: "destination" } as const;

export const DELIVERED: OutputAnswer = { kind: "delivered" };
export const UNREACHABLE: OutputAnswer = { kind: "unreachable", error: "No connection", retryAfterMs: null };
export const BUSY: OutputAnswer = { kind: "transient", error: "HTTP 503: busy", retryAfterMs: null };
export const REFUSED: OutputAnswer = { kind: "permanent", reason: "refused", error: "HTTP 422: no" };
export const LOCKED_OUT: OutputAnswer = {
  kind: "permanent",
  reason: "permission-lost",
  error: "HTTP 401: who",
};

/** Stands where a connector would, and answers as a test tells it to. */
export class ScriptedDestination {
  answer: (body: string) => OutputAnswer = () => DELIVERED;
  readonly received: OutgoingMessage[] = [];

  readonly outputs: OutputFactory = {
    validateUrl: () => null,
    open: () => ({
      send: async (message) => {
        this.received.push(message);
        return this.answer(message.body.toString());
      },
      close: async () => undefined,
    }),
  };

  get bodies(): string[] {
    return this.received.map(({ body }) => body.toString());
  }
}
