import { hashKey, keepPreviousData, type QueryKey, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode } from "./api-error.ts";
import { connection } from "./connection.ts";
import type { Answer, Input, ReadEndpoint } from "./endpoint.ts";
import { queryClient } from "./query-client.ts";
import { request } from "./request.ts";
import { useStore } from "./store.ts";

const POLL_MS = 1_500;

export interface Reading<Data> {
  /** The last answer. It stays when a later request fails, unless the grant for it has gone. */
  data: Data | undefined;
  error: Error | null;
  /** `data` answers the previous input, and the new one is on its way. */
  isPrevious: boolean;
  retry: () => void;
}

export interface ReadingOptions {
  enabled?: boolean;
  /** Shows the previous page or filter until the new one has come, so that the list does not jump. */
  keepPrevious?: boolean;
  /** The answer never changes, so live updates pass it by. */
  isFixed?: boolean;
  /** The answer can change while the workspace does not, so live updates alone would be late. */
  isPolled?: boolean;
}

export function useReading<Data>(
  queryKey: QueryKey,
  read: (signal: AbortSignal) => Promise<Data>,
  { enabled = true, keepPrevious = false, isFixed = false, isPolled = false }: ReadingOptions = {},
): Reading<Data> {
  const polls = useStore(connection, (state) => isPolled && !state.areUpdatesPaused && !state.isSignedOut);
  const query = useQuery({
    queryKey,
    queryFn: ({ signal }) => read(signal),
    enabled,
    refetchInterval: polls && POLL_MS,
    meta: { isFixed },
    staleTime: isFixed ? Number.POSITIVE_INFINITY : 0,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });

  // A query without data forgets its error at each retry; the screen would flicker to "Loading" and back.
  const key = hashKey(queryKey);
  const [last, setLast] = useState<{ key: string; error: Error } | null>(null);
  if (query.error && query.error !== last?.error) setLast({ key, error: query.error });
  const isRetrying = (query.isPending || query.isPlaceholderData) && query.errorUpdateCount > 0;
  const error = query.error ?? (isRetrying && last?.key === key ? last.error : null);

  return {
    data: (error && query.isPlaceholderData) || hasCode(error, "forbidden") ? undefined : query.data,
    error,
    isPrevious: query.isPlaceholderData,
    retry: () => void query.refetch(),
  };
}

/** Begins what `useReading` is about to ask for. An error is left for that to meet and show. */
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

/** Reads a route, and keeps the answer current. */
export function useApi<E extends ReadEndpoint>(
  endpoint: E,
  input: Input<E>,
  options?: ReadingOptions,
): Reading<Answer<E>> {
  return useReading([endpoint, input], (signal) => request(endpoint, input, { signal }), options);
}
