import type { RouteWithSeen } from "../seen.ts";
import type { Api } from "./api.ts";
import type { RouteAnswer, RouteBody, RouteParams, RouteQuery } from "./route.ts";

type Routes = { [Name in keyof Api as Api[Name]["endpoint"]]: Api[Name] };

/** A route as the manual writes it, such as `GET /workspaces/{workspace}`. A caller needs only its type. */
export type Endpoint = keyof Routes;
export type EndpointWithSeen = Api[RouteWithSeen]["endpoint"];
export type EndpointParams<E extends Endpoint> = RouteParams<Routes[E]>;
export type EndpointQuery<E extends Endpoint> = RouteQuery<Routes[E]>;
export type EndpointAnswer<E extends Endpoint> = RouteAnswer<Routes[E]>;
/** `Raw` is what the caller gives where the body is not JSON. */
export type EndpointBody<E extends Endpoint, Raw> = Routes[E] extends { body: "file" | "message" }
  ? Raw
  : RouteBody<Routes[E]>;

export interface EndpointAddress {
  params?: Readonly<Record<string, string | undefined>>;
  query?: object;
}

export function methodOf(endpoint: Endpoint): string {
  return endpoint.slice(0, endpoint.indexOf(" "));
}

/** `base` is the server's address, and ends with a slash. */
export function endpointUrl(
  base: string,
  endpoint: Endpoint,
  { params = {}, query = {} }: EndpointAddress,
): string {
  const path = endpoint
    .slice(endpoint.indexOf("/"))
    .replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name] ?? ""));
  const url = new URL(`api/v1${path}`, base);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url.href;
}
