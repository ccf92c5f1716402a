import { QueryClient } from "@tanstack/react-query";

// Only live-updates.ts decides when to ask again, so that paused updates really hold still.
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
