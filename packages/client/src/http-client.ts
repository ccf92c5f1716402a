import {
  ApiError,
  type Endpoint,
  type EndpointAnswer,
  type EndpointBody,
  type EndpointParams,
  type EndpointQuery,
  endpointUrl,
  errorOf,
  methodOf,
} from "@respool/contracts";

export interface ClientOptions {
  /** The console's address, with any base path. By default `RESPOOL_URL`, or else `http://127.0.0.1:8480`. */
  url?: string;
  /** By default `RESPOOL_TOKEN`. */
  token?: string;
  /** By default `RESPOOL_WORKSPACE`, or else `default`. */
  workspace?: string;
  /** How long an answer may take to begin. 30 seconds by default. */
  timeoutMs?: number;
}

export type RawBody = string | Uint8Array | Blob | ReadableStream<Uint8Array>;

export interface CallInput<E extends Endpoint> {
  /** `workspace` is the client's own unless given. */
  params?: Omit<EndpointParams<E>, "workspace"> & { workspace?: string };
  query?: EndpointQuery<E>;
  body?: EndpointBody<E, RawBody>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** `Infinity` waits for ever. */
  timeoutMs?: number;
}

function fromEnvironment(name: string): string | undefined {
  return globalThis.process?.env[name]?.trim() || undefined;
}

function baseOf(text: string): string {
  const url = URL.parse(text);
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw new TypeError("The server's URL must start with http:// or https://.");
  if (url.username || url.password)
    throw new TypeError("The server's URL must hold no password. Give a token.");
  return url.origin + url.pathname.replace(/\/?$/, "/");
}

function isRaw(body: unknown): body is RawBody {
  return typeof body === "string" || [Uint8Array, Blob, ReadableStream].some((type) => body instanceof type);
}

/** Calls any route of the HTTP API, typed by the contracts. A refusal, or no answer, throws an `ApiError`. */
export class HttpClient {
  readonly url: string;
  readonly workspace: string;
  readonly #token: string | undefined;
  readonly #timeoutMs: number;

  constructor(options: ClientOptions = {}) {
    this.url = baseOf(options.url ?? fromEnvironment("RESPOOL_URL") ?? "http://127.0.0.1:8480");
    this.workspace = options.workspace ?? fromEnvironment("RESPOOL_WORKSPACE") ?? "default";
    this.#token = options.token ?? fromEnvironment("RESPOOL_TOKEN");
    this.#timeoutMs = options.timeoutMs ?? 30_000;
    // fetch would put the token into its error.
    if (/[^\x21-\x7e]/.test(this.#token ?? ""))
      throw new TypeError("The token must be printable ASCII without spaces.");
  }

  /** For the routes that answer with JSON, or with nothing. */
  call<E extends Endpoint>(endpoint: E, input: CallInput<E> = {}): Promise<EndpointAnswer<E>> {
    return this.#exchange(endpoint, input, async (response) => {
      if (response.status === 204) return undefined as EndpointAnswer<E>;
      if (response.headers.get("content-type")?.includes("json"))
        return (await response.json()) as EndpointAnswer<E>;
      await response.body?.cancel();
      throw new ApiError(
        response.status,
        "unavailable",
        `${this.url} does not answer as Respool does. Check the URL.`,
      );
    });
  }

  /** For downloads and streams: the answer with its body unread. */
  open<E extends Endpoint>(endpoint: E, input: CallInput<E> = {}): Promise<Response> {
    return this.#exchange(endpoint, input, async (response) => response);
  }

  async #exchange<E extends Endpoint, Result>(
    endpoint: E,
    { params, query, body, headers, signal, timeoutMs = this.#timeoutMs }: CallInput<E>,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    const given: Record<string, string | undefined> = { ...params };
    given.workspace ??= this.workspace;
    // A URL would resolve these, and so name another route.
    const dots = Object.entries(given).find(([, value]) => !value || value === "." || value === "..");
    if (dots) throw new ApiError(400, "invalid", `${dots[0]} must not be empty, "." or "..".`);
    const isJson = body !== undefined && !isRaw(body);
    const abort = new AbortController();
    const request = new Request(endpointUrl(this.url, endpoint, { params: given, query }), {
      method: methodOf(endpoint),
      headers: {
        ...(this.#token && { authorization: `Bearer ${this.#token}` }),
        ...(isJson && { "content-type": "application/json" }),
        ...headers,
      },
      body: (isJson ? JSON.stringify(body) : body) as RequestInit["body"],
      duplex: "half",
      // A redirect would turn a publish into a GET.
      redirect: "manual",
    });
    const stop = (): void => abort.abort();
    const timer = Number.isFinite(timeoutMs) ? setTimeout(stop, timeoutMs) : undefined;
    // AbortSignal.any would leak a little for each call of a consumer that runs for months.
    signal?.addEventListener("abort", stop);
    try {
      signal?.throwIfAborted();
      const response = await fetch(request, { signal: abort.signal });
      if (!response.ok) throw await errorOf(response);
      return await read(response);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof ApiError) throw error;
      const { code, message } = ((error as Error).cause ?? error) as { code?: string; message: string };
      const why = abort.signal.aborted ? `within ${timeoutMs} ms` : `(${code ?? message})`;
      const mayHaveActed = request.method !== "GET" && !["ECONNREFUSED", "ENOTFOUND"].includes(code ?? "");
      const advice = mayHaveActed ? "It may still have done this." : "Check that it is running.";
      throw new ApiError(0, "no-answer", `${this.url} did not answer ${why}. ${advice}`);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }
}
