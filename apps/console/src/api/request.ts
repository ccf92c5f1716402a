import { ApiError, errorOf, methodOf, type Seen, SIGNED_IN_AS_HEADER } from "@respool/contracts";
import { connection } from "./connection.ts";
import { type Address, type Answer, addressOf, type Endpoint, type Input } from "./endpoint.ts";
import { askWhoIsSignedIn, personShown } from "./signed-in.ts";

const READ_TIMEOUT_MS = 8_000;
const WRITE_TIMEOUT_MS = 30_000;

interface Options {
  signal?: AbortSignal;
  timeoutMs?: number;
  headers?: Readonly<Record<string, string>>;
}

function noAnswer(isRead: boolean): ApiError {
  const advice = isRead ? "Check that it is running." : "It may still have done this: look before you retry.";
  return new ApiError(0, "no-answer", `The server did not answer. ${advice}`);
}

type Sent = Address & { body?: unknown; seen?: Seen | undefined };

/** A proxy may drop the body of a DELETE. */
function withSeen(endpoint: Endpoint, { seen, ...input }: Sent): Sent {
  if (!seen) return input;
  return methodOf(endpoint) === "DELETE"
    ? { ...input, query: { seen: JSON.stringify(seen) } }
    : { ...input, body: { ...(input.body as object), seen } };
}

async function exchange<Result>(
  endpoint: Endpoint,
  input: Sent,
  options: Options,
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  const method = methodOf(endpoint);
  const isRead = method === "GET";
  const timeout = new AbortController();
  const timeoutMs = options.timeoutMs ?? (isRead ? READ_TIMEOUT_MS : WRITE_TIMEOUT_MS);
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  const person = endpoint === "GET /session" ? undefined : personShown();
  try {
    const response = await fetch(addressOf(endpoint, input), {
      method,
      cache: "no-store",
      signal: options.signal ? AbortSignal.any([options.signal, timeout.signal]) : timeout.signal,
      headers: {
        ...(person && { [SIGNED_IN_AS_HEADER]: person }),
        ...(input.body !== undefined && { "Content-Type": "application/json", ...options.headers }),
      },
      ...(input.body !== undefined && {
        body: input.body instanceof Blob ? input.body : JSON.stringify(input.body),
      }),
    });
    if (!response.ok) throw await errorOf(response);
    return await read(response);
  } catch (error) {
    if (options.signal?.aborted) throw error;
    if (!(error instanceof ApiError)) throw noAnswer(isRead);
    if (error.code === "unauthenticated") connection.update({ isSignedOut: true });
    if (error.code === "other-person") askWhoIsSignedIn();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Calls a route. Throws an `ApiError` when the server refuses or does not answer in time. */
export function request<E extends Endpoint>(
  endpoint: E,
  input: Input<E>,
  options: Options = {},
): Promise<Answer<E>> {
  return exchange(endpoint, withSeen(endpoint, input as Sent), options, async (response) =>
    response.status === 204 ? undefined : response.json(),
  );
}

export function requestBytes<E extends Endpoint>(
  endpoint: E,
  input: Input<E>,
  options: Options = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return exchange(
    endpoint,
    input as Address,
    options,
    async (response) => new Uint8Array(await response.arrayBuffer()),
  );
}
