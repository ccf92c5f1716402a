import { type Query, QueryClient } from "@tanstack/react-query";
import { isRefusal } from "./api-error.ts";

// Only live-updates.ts and `usePolling` decide when to ask again, so that paused updates really hold still.
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: false,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      // The browser calls itself offline without a network, although a server on loopback still answers.
      networkMode: "always",
      gcTime: 30_000,
      staleTime: (query) => (query.meta?.dependsOn.length === 0 ? Number.POSITIVE_INFINITY : 0),
    },
    mutations: { networkMode: "always" },
  },
});

function isLive(query: Query): boolean {
  return query.meta?.dependsOn.length !== 0 || query.state.status === "error";
}

/** Asks again for everything on the screen, and says whether all of it was answered. */
export async function refreshScreen(): Promise<boolean> {
  await queryClient.invalidateQueries({ predicate: isLive });
  const shown = queryClient.getQueryCache().findAll({ type: "active", predicate: isLive });
  return shown.every(({ state }) => state.error === null || isRefusal(state.error));
}
