import { once } from "node:events";
import { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { buffer } from "node:stream/consumers";
import type { ApiClient } from "./api-client.ts";

/**
 * Begins a request such as "GET /healthz" just as it is written. `fetch` would resolve dot segments, join
 * repeated headers and set its own Host. A path without a first slash follows the default workspace's.
 */
export function beginRequest(api: ApiClient, line: string, headers: OutgoingHttpHeaders = {}): ClientRequest {
  const [method, path = ""] = line.split(" ");
  return request(api.url, {
    method,
    path: path.startsWith("/") ? path : `/api/v1/workspaces/default/${path}`,
    headers: { ...(api.token && { authorization: `Bearer ${api.token}` }), ...headers },
    agent: false,
  });
}

export async function answerTo(sent: ClientRequest): Promise<Response> {
  const [answer] = (await once(sent, "response")) as [IncomingMessage];
  const body = await buffer(answer);
  sent.on("error", () => {}).destroy();
  const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, `${value}`]);
  return new Response(body.length > 0 ? body : null, { status: answer.statusCode, headers });
}

export function rawRequest(
  api: ApiClient,
  line: string,
  { headers, body }: { headers?: OutgoingHttpHeaders; body?: string | Buffer } = {},
): Promise<Response> {
  // Given a string, Node would write the headers in the body's encoding too.
  return answerTo(beginRequest(api, line, headers).end(body === undefined ? undefined : Buffer.from(body)));
}
