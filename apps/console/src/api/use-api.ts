import { keepPreviousData, type QueryKey } from "@tanstack/react-query";
import type { Answer, Input, ReadEndpoint } from "./endpoint.ts";
import { type QueryResult, useLiveQuery } from "./query.ts";
import { queryClient } from "./query-client.ts";
import { request } from "./request.ts";

export type Reading<Data> = QueryResult<Data>;

export interface ReadingOptions {
  enabled?: boolean;
  keepPrevious?: boolean;
  isFixed?: boolean;
  isPolled?: boolean;
}

export function useReading<Data>(
  queryKey: QueryKey,
  read: (signal: AbortSignal) => Promise<Data>,
  { enabled = true, keepPrevious = false, isFixed = false, isPolled = false }: ReadingOptions = {},
): Reading<Data> {
  return useLiveQuery<Data>({
    queryKey,
    queryFn: ({ signal }) => read(signal),
    enabled,
    meta: { dependsOn: isFixed ? [] : [isPolled ? "poll" : "time"] },
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

export function readAhead<Data>(
  queryKey: QueryKey,
  read: (signal: AbortSignal) => Promise<Data>,
): Promise<Data | undefined> {
  return queryClient
    .ensureQueryData({ queryKey, queryFn: ({ signal }) => read(signal) })
    .catch(() => undefined);
}

export function readApiAhead<E extends ReadEndpoint>(
  endpoint: E,
  input: Input<E>,
): Promise<Answer<E> | undefined> {
  return readAhead([endpoint, input], (signal) => request(endpoint, input, { signal }));
}

export function useApi<E extends ReadEndpoint>(
  endpoint: E,
  input: Input<E>,
  options?: ReadingOptions,
): Reading<Answer<E>> {
  return useReading([endpoint, input], (signal) => request(endpoint, input, { signal }), options);
}
