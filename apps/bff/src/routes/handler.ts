import type { Caller, Route, RouteAnswer, RouteParams } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Broker, Workspace } from "@respool/runtime";
import type { Request, Response } from "express";
import type { z } from "zod";
import type { HttpOptions } from "../options.ts";

/** A request that has been authorised and parsed. */
export interface Call<R extends Route> {
  broker: Broker;
  options: HttpOptions;
  caller: R["access"] extends "public" ? null : Caller;
  actor: R["access"] extends "public" ? null : string;
  /** Opened for a route whose grant is on the workspace in its path. */
  workspace: R["access"] extends "public" | "signed-in" | "some-admin" | "server-admin" ? null : Workspace;
  params: RouteParams<R>;
  query: R extends { query: z.ZodType } ? z.output<R["query"]> : undefined;
  body: R extends { body: z.ZodType }
    ? z.output<R["body"]>
    : R extends { body: "message" }
      ? Buffer
      : undefined;
  /** False when no JSON was sent, and `body` holds only defaults. */
  hasBody: boolean;
  /** Throws if the caller has lost access since. For a handler that waits, and is not a GET. */
  checkAccess(): void;
  request: Request;
  response: Response;
}

type Answer<R extends Route> = R extends { answer: z.ZodType }
  ? RouteAnswer<R>
  : R extends { answer: "text/event-stream" }
    ? undefined
    : R extends { answer: string }
      ? Download
      : // biome-ignore lint/suspicious/noConfusingVoidType: a handler for a 204 returns a Promise<void>.
        void;

export interface Download {
  fileName: string;
  content: Buffer | AsyncIterable<string>;
}

export type Handlers<Routes extends Record<string, Route>> = {
  [Name in keyof Routes]: (call: Call<Routes[Name]>) => Promise<Answer<Routes[Name]>> | Answer<Routes[Name]>;
};

/** Emitted by a response whose caller has lost access. */
export const ACCESS_ENDED = "access-ended";

/** Aborts when the caller goes away, or loses access, before it has its answer. */
export function callerGone(response: Response): AbortSignal {
  const gone = new AbortController();
  if (response.destroyed) gone.abort();
  response.once("close", () => {
    if (!response.writableEnded) gone.abort();
  });
  response.once(ACCESS_ENDED, () => gone.abort());
  return gone.signal;
}

/** A PUT with no body only creates: a settings file that came out empty must not reset what is there. */
export async function createOrReplace(
  { request, response, hasBody }: Pick<Call<Route>, "request" | "response" | "hasBody">,
  save: (options: { onlyIfNew: boolean }) => Promise<{ created: boolean }>,
): Promise<void> {
  const mustBeNew = request.get("if-none-match") === "*";
  try {
    if ((await save({ onlyIfNew: mustBeNew || !hasBody })).created) response.status(201);
  } catch (error) {
    if (mustBeNew || !(error instanceof Refusal && error.code === "already-exists")) throw error;
  }
}

export async function* jsonLines(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const item of items) yield `${JSON.stringify(item)}\n`;
}
