import { useEffect } from "react";
import { hasCode } from "./api-error.ts";
import { connection } from "./connection.ts";
import { queryClient, refreshScreen } from "./query-client.ts";
import { request } from "./request.ts";
import { useStore } from "./store.ts";

const WAIT_MS = 5_000;
const ANSWER_WITHIN_MS = 3_000;
const POLL_MS = 1_500;
const ROUND_MS = 700;
const ROUND_AFTER_MISS_MS = 2_000;
const ROUND_WHILE_HIDDEN_MS = 9_000;

function rest(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    document.addEventListener("visibilitychange", wake);
  });
}

async function follow(workspace: string, signal: AbortSignal): Promise<void> {
  let revision: string | undefined;
  while (!signal.aborted) {
    const startedAt = performance.now();
    // A browser has six connections to a host: hidden tabs that each held one would block the visible one.
    const waitMs = revision === undefined || document.hidden ? 0 : WAIT_MS;
    const answer = await request(
      "GET /workspaces/{workspace}/changes",
      { params: { workspace }, query: { after: revision, waitMs } },
      { signal, timeoutMs: waitMs + ANSWER_WITHIN_MS },
    )
      // Without the read grant there are no changes to wait for, but the server has answered.
      .catch((error) => (hasCode(error, "forbidden") ? { revision: undefined } : null));
    const heardAt = performance.now();
    const isAnswered = answer !== null && !signal.aborted && (await refreshScreen());
    if (signal.aborted) return;

    revision = isAnswered ? answer.revision : undefined;
    connection.update(
      isAnswered ? { answeredAt: Date.now(), misses: 0 } : { misses: connection.state.misses + 1 },
    );
    const roundMs = revision === undefined ? ROUND_AFTER_MISS_MS : ROUND_MS;
    const restOfRoundMs =
      (document.hidden ? ROUND_WHILE_HIDDEN_MS : roundMs) - (performance.now() - startedAt);
    // A slow search on a busy workspace would otherwise run again and again without a break.
    const breakMs = isAnswered ? Math.min(performance.now() - heardAt, WAIT_MS) : 0;
    await rest(Math.max(restOfRoundMs, breakMs));
  }
}

/** Keeps every query on the screen current, by a long poll, which passes proxies that buffer. */
export function useLiveUpdates(workspace: string): void {
  const isStopped = useStore(connection, (state) => state.areUpdatesPaused || state.isSignedOut);
  useEffect(() => {
    if (isStopped) return undefined;
    const stop = new AbortController();
    void follow(workspace, stop.signal);
    return () => stop.abort();
  }, [workspace, isStopped]);
}

/** Keeps the queries that depend on "poll" current, inside a workspace or not. */
export function usePolling(): void {
  const isStopped = useStore(connection, (state) => state.areUpdatesPaused || state.isSignedOut);
  useEffect(() => {
    if (isStopped) return undefined;
    const timer = setInterval(() => {
      if (document.hidden) return;
      void queryClient.invalidateQueries(
        { predicate: ({ meta }) => meta?.dependsOn.includes("poll") === true },
        { cancelRefetch: false },
      );
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [isStopped]);
}
