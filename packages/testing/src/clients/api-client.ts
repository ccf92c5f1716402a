import {
  type Api,
  api,
  type Problem,
  type RouteAnswer,
  type RouteBody,
  type RouteParams,
  type RouteQuery,
} from "@respool/contracts";
import { answerIn, problemIn } from "./checked-answer.ts";

export interface CallOptions<Name extends keyof Api> {
  /** `workspace` is `default` unless given. */
  params?: Partial<RouteParams<Api[Name]>>;
  query?: RouteQuery<Api[Name]>;
  body?: Api[Name] extends { body: "message" | "file" } ? string | Uint8Array : RouteBody<Api[Name]>;
  headers?: Record<string, string>;
}

export class ApiError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(`${problem.status} ${problem.code}: ${problem.detail}`);
    this.problem = problem;
  }
}

/** fetch closes a stream whose unread answer is garbage collected, and a subscriber would vanish mid-test. */
const openStreams = new Set<Response>();

/** Calls a server's routes by their names in the contracts. */
export class ApiClient {
  readonly url: string;
  readonly token: string | null;

  constructor(url: string, token: string | null) {
    this.url = url;
    this.token = token;
  }

  withToken(token: string | null): ApiClient {
    return new ApiClient(this.url, token);
  }

  /** The answer as it came, whatever its status. */
  async send<Name extends keyof Api>(name: Name, options: CallOptions<Name> = {}): Promise<Response> {
    const { method, path } = api[name];
    const params: Record<string, string | undefined> = { workspace: "default", ...options.params };
    const url = new URL(
      `api/v1${path.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(params[key] ?? ""))}`,
      this.url,
    );
    for (const [key, value] of Object.entries(options.query ?? {})) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    const { body } = options;
    const response = await fetch(url, {
      method,
      headers: { ...(this.token && { authorization: `Bearer ${this.token}` }), ...options.headers },
      body:
        typeof body === "string" || body instanceof Uint8Array
          ? (body as string | Uint8Array<ArrayBuffer>)
          : body && JSON.stringify(body),
    });
    if (response.headers.get("content-type")?.startsWith("text/event-stream")) openStreams.add(response);
    return response;
  }

  /** The answer, checked against its schema. Throws an `ApiError` for a refusal. */
  async call<Name extends keyof Api>(
    name: Name,
    options: CallOptions<Name> = {},
  ): Promise<RouteAnswer<Api[Name]>> {
    const response = await this.send(name, options);
    if (!response.ok) throw new ApiError(await problemIn(response));
    return (await answerIn(api[name], response)) as RouteAnswer<Api[Name]>;
  }

  /** The problem details of a call that must be refused. */
  async refusal<Name extends keyof Api>(name: Name, options: CallOptions<Name> = {}): Promise<Problem> {
    return problemIn(await this.send(name, options));
  }
}
