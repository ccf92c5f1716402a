import { pipeline } from "node:stream/promises";
import {
  type Caller,
  EVERY_WORKSPACE,
  GRANTS,
  type Grant,
  KB,
  LIMITS,
  MB,
  Refusal,
  type Route,
  SIGNED_IN_AS_PARAMETER,
  settleRequest,
  takesSeen,
} from "@respool/contracts";
import {
  accepted,
  authorise,
  bodyTooLarge,
  holds,
  lacksGrant,
  parseInput,
  validateSomeAdmin,
} from "@respool/core";
import type { OpenCall } from "@respool/runtime";
import type { Request, RequestHandler, Response } from "express";
import { z } from "zod";
import { authenticate } from "../http/authenticate.ts";
import { refuseOtherSites } from "../http/origin.ts";
import { readBytes } from "../http/read-body.ts";
import { readJson } from "../http/read-json.ts";
import { readQuery } from "../http/read-query.ts";
import type { HttpOptions } from "../options.ts";
import type { Download } from "./handler.ts";
import { ACCESS_ENDED } from "./handler.ts";
import { splitSeen, unlessChanged } from "./unless-changed.ts";

/** Whether a request may still go on. A long poll, an upload or a download can outlast its caller's access. */
class CallAccess implements OpenCall {
  readonly caller: Caller;
  ended: Refusal | null = null;
  isDownloading = false;
  readonly #authorise: (caller: Caller) => void;
  readonly #response: Response;

  constructor(caller: Caller, authorise: (caller: Caller) => void, response: Response) {
    this.caller = caller;
    this.#authorise = authorise;
    this.#response = response;
  }

  validate(current: Caller): Refusal | null {
    try {
      this.#authorise(current);
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  end(why: Refusal): void {
    this.ended ??= why;
    // Ending a download in good order would pass half of it off as the whole.
    if (this.isDownloading) this.#response.destroy();
    else this.#response.emit(ACCESS_ENDED);
  }
}

const NO_FIELDS = z.strictObject({});

/** The grants that a body needs: those of its fields that have their own, and the route's for the rest. */
function grantsFor(grant: Grant, byField: NonNullable<Route["accessByField"]>, body: unknown): Grant[] {
  const fields = Object.keys(body ?? {});
  return fields.length === 0
    ? [grant]
    : fields.map((field) => (Object.hasOwn(byField, field) && byField[field]) || grant);
}

async function readRequestBody(route: Route, request: Request, { broker }: HttpOptions): Promise<unknown> {
  if (route.method === "GET" || route.body === "file") return undefined;
  if (route.body === "message")
    return readBytes(request, broker.maxBodyBytes, () => bodyTooLarge(broker.maxBodyBytes));
  const maxBytes = route.access === "public" ? 16 * KB : route.large ? LIMITS.batchBytes : 4 * MB;
  // A consumer's error is whatever it caught, and a stray byte in it must not cost the failure.
  return readJson(request, maxBytes, route.body === settleRequest);
}

async function identify(route: Route, request: Request, options: HttpOptions): Promise<Caller | null> {
  if (route.access !== "public") return authenticate(request, options);
  if (route.method !== "GET") refuseOtherSites(request, options.publicUrl);
  return null;
}

async function send(route: Route, answer: unknown, response: Response): Promise<void> {
  if (route.answer === "text/event-stream") return;
  if (typeof route.answer !== "string") return void (route.answer ? response.json(answer) : response.end());
  const { fileName, content } = answer as Download;
  // Whatever a body holds, a browser must save it and never run it.
  response
    .attachment(fileName)
    .type(route.answer)
    .set("Content-Security-Policy", "sandbox; default-src 'none'");
  if (Buffer.isBuffer(content)) response.send(content);
  else await pipeline(content, response);
}

/** Authorises, then parses, then calls. No body is read from a caller who may not use the route. */
export function serveRoute(
  routeName: string,
  route: Route,
  handler: (call: never) => unknown,
  options: HttpOptions,
): RequestHandler {
  const { access, accessByField } = route;
  const grant = GRANTS.find((one) => one === access) ?? null;

  const seenIn = takesSeen(routeName) && (route.method === "DELETE" ? "query" : "body");
  const admit = (caller: Caller, name: string): void => {
    if (access === "some-admin") accepted(validateSomeAdmin(caller));
    if (access === "server-admin") authorise(caller, EVERY_WORKSPACE, "admin");
    if (grant && ![grant, ...Object.values(accessByField ?? {})].some((one) => holds(caller, name, one)))
      throw lacksGrant(name, grant, accessByField);
  };

  return async (request, response) => {
    const params = Object.fromEntries(
      Object.entries(request.params).map(([key, value]) => [key, [value].flat().join("/")]),
    );
    const name = params.workspace ?? "";
    const caller = await identify(route, request, options);
    if (caller) admit(caller, name);
    const watched = caller && new CallAccess(caller, (current) => admit(current, name), response);
    const unwatch = watched && options.broker.liveAccess.watch(watched);
    const checkAccess = (): void => {
      if (watched?.ended) throw watched.ended;
    };
    try {
      const workspace = grant && (await options.broker.workspaces.open(name));
      const { [SIGNED_IN_AS_PARAMETER]: _signedInAs, ...wholeQuery } = readQuery(request);
      const [seenInQuery, asked] =
        seenIn === "query" ? splitSeen(wholeQuery, seenIn) : [undefined, wholeQuery];
      const query = parseInput(route.query ?? NO_FIELDS, asked, "query");
      const wholeBody = await readRequestBody(route, request, options);
      const [seen, given] = seenIn === "body" ? splitSeen(wholeBody, seenIn) : [seenInQuery, wholeBody];
      const hasBody = given !== undefined;
      const body =
        typeof route.body === "string" ? given : parseInput(route.body ?? NO_FIELDS, hasBody ? given : {});
      if (caller && grant && accessByField) {
        for (const needed of grantsFor(grant, accessByField, body)) authorise(caller, name, needed);
      }

      checkAccess();
      response.status(route.status);
      const call = {
        broker: options.broker,
        options,
        caller,
        actor: caller?.name ?? null,
        workspace,
        params,
        query,
        body,
        hasBody,
        checkAccess,
        request,
        response,
      };
      const act = (): unknown => handler(call as never);
      const answer = await (seen && takesSeen(routeName) ? unlessChanged(routeName, seen, call, act) : act());
      // A change that was made is confirmed, also one that has ended its caller's own access.
      if (route.method === "GET" && route.answer !== "text/event-stream") checkAccess();
      if (watched) watched.isDownloading = typeof route.answer === "string";
      await send(route, answer, response);
    } catch (error) {
      throw watched?.ended ?? error;
    } finally {
      unwatch?.();
    }
  };
}
