import { hashKey, queryOptions, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode } from "./api-error.ts";
import type { Answer, Input, ReadEndpoint } from "./endpoint.ts";
import type { Dependency } from "./refresh.ts";
import { request } from "./request.ts";

export type ApiQuery<Data> = UseQueryOptions<Data>;

/** The options of a query that reads one route. With no dependency, its answer never changes. */
export function apiQuery<E extends ReadEndpoint>(
  endpoint: E,
  input: Input<E>,
  dependsOn: readonly Dependency[],
  isInProgress?: (data: Answer<E>) => boolean,
): ApiQuery<Answer<E>> {
  return queryOptions({
    queryKey: [endpoint, input] as readonly unknown[],
    queryFn: ({ signal }) => request(endpoint, input, { signal }),
    meta: { dependsOn, isInProgress },
  });
}

export interface QueryResult<Data> {
  /** The last answer. It stays when a later request fails, unless the grant for it has gone. */
  data: Data | undefined;
  error: Error | null;
  /** `data` answers the previous input, and the new one is on its way. */
  isPrevious: boolean;
  retry: () => void;
}

/** `useQuery`, with an error that outlasts the retries, and without data that is now forbidden. */
export function useLiveQuery<Data>(options: ApiQuery<Data>): QueryResult<Data> {
  const query = useQuery(options);

  // A query without data forgets its error at each retry; the screen would flicker to "Loading" and back.
  const key = hashKey(options.queryKey);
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
