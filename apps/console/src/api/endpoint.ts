import {
  type Endpoint,
  type EndpointAddress,
  type EndpointAnswer,
  type EndpointBody,
  type EndpointParams,
  type EndpointQuery,
  type EndpointWithSeen,
  endpointUrl,
  type Seen,
} from "@respool/contracts";

export type { Endpoint, EndpointAddress as Address, EndpointAnswer as Answer };
export type ReadEndpoint = Extract<Endpoint, `GET ${string}`>;

/** Optional where the same route creates, or only flips a switch. */
type SeenIn<E extends Endpoint> = E extends EndpointWithSeen
  ? E extends `${"PUT" | "PATCH"} ${string}`
    ? { seen?: Seen | undefined }
    : { seen: Seen }
  : { seen?: undefined };

export type Input<E extends Endpoint> = (E extends `${string}{${string}`
  ? { params: EndpointParams<E> }
  : { params?: undefined }) &
  (EndpointBody<E, Blob> extends undefined ? { body?: undefined } : { body: EndpointBody<E, Blob> }) & {
    query?: EndpointQuery<E>;
  } & SeenIn<E>;

export function addressOf(endpoint: Endpoint, address: EndpointAddress): string {
  return endpointUrl(document.baseURI, endpoint, address);
}

/** The absolute address, for a download link or a command to copy. */
export function urlOf<E extends Endpoint>(endpoint: E, input: Omit<Input<E>, "body">): string {
  return addressOf(endpoint, input as EndpointAddress);
}
