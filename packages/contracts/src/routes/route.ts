import type { z } from "zod";
import type { Grant } from "../grants.ts";

/**
 * Who may call a route: anyone, anyone with a token or sign-in, an administrator of some workspace
 * (what they reach is then decided item by item), an administrator of every workspace, or the holder of a grant on the workspace in the path.
 */
export type Access = "public" | "signed-in" | "some-admin" | "server-admin" | Grant;

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

interface RouteDetails {
  summary: string;
  /** Fields of the body that need another grant than `access`. A body of these alone needs only theirs. */
  accessByField?: Readonly<Record<string, Grant>>;
  query?: z.ZodType;
  /** `message` is a raw body, with its options in request headers. A `file` is left for the handler to stream. */
  body?: z.ZodType | "message" | "file";
  /** The body may carry message bodies or error texts, and so be as large as a batch. */
  large?: true;
  /** By default 200, or 204 without an answer. */
  status?: number;
  /** The route also answers 201, when it created what the path names. */
  creates?: true;
  /** A string is the media type of a download. */
  answer?: z.ZodType | string;
}

export interface RouteBasics<Endpoint extends string, Who extends Access> {
  /** The method and the path, as the manual and the callers write them. */
  endpoint: Endpoint;
  method: Method;
  /** Below `/api/v1`. `{topic}` spans several levels; every other parameter is one segment. */
  path: string;
  access: Who;
  status: number;
}

export type Route = RouteDetails & RouteBasics<string, Access>;

export function route<
  Endpoint extends `${Method} /${string}`,
  Who extends Access,
  const Own extends RouteDetails,
>(
  endpoint: Endpoint,
  access: Who,
  details: Own & Record<Exclude<keyof Own, keyof RouteDetails>, never>,
): Own & RouteBasics<Endpoint, Who> {
  const [method, path] = endpoint.split(" ") as [Method, string];
  return { endpoint, method, path, access, status: details.answer ? 200 : 204, ...details };
}

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

export type RouteParams<R extends Route> = Record<ParamNames<R["endpoint"]>, string>;
export type RouteQuery<R extends Route> = R extends { query: z.ZodType } ? z.input<R["query"]> : undefined;
export type RouteBody<R extends Route> = R extends { body: z.ZodType } ? z.input<R["body"]> : undefined;
export type RouteAnswer<R extends Route> = R extends { answer: z.ZodType }
  ? z.output<R["answer"]>
  : undefined;
