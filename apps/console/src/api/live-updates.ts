import type { WorkspaceChanges } from "@respool/contracts";
import type { Query } from "@tanstack/react-query";
import { useEffect } from "react";
import { hasCode } from "./api-error.ts";
import { connection } from "./connection.ts";
import { queryClient } from "./query-client.ts";
import { dependenciesOf, isAffected, refresh } from "./refresh.ts";
import { request } from "./request.ts";
import { useStore } from "./store.ts";

const WAIT_MS = 5_000;
const ANSWER_WITHIN_MS = 3_000;
/** The server's reports are hints: it makes none for a commit whose outcome it never learnt. */
const REFRESH_ALL_MS = 60_000;
const POLL_MS = 1_500;
const ROUND_MS = 700;
const ROUND_AFTER_MISS_MS = 2_000;
const ROUND_WHILE_HIDDEN_MS = 9_000;

const NOTHING = { kinds: [], queues: [] };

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

/** How far the screen has followed a workspace. Null while it follows none, or has lost track. */
let shown: { workspace: string; revision: string } | null = null;

/** Null if the server did not answer. */
function askForChanges(
  workspace: string,
  after: string | undefined,
  waitMs: number,
  signal?: AbortSignal,
): Promise<Partial<WorkspaceChanges> | null> {
  return (
    request(
      "GET /workspaces/{workspace}/changes",
      { params: { workspace }, query: { after, waitMs } },
      { signal, timeoutMs: waitMs + ANSWER_WITHIN_MS },
    )
      // Without the read grant there are no changes to wait for, but the server has answered.
      .catch((error) => (hasCode(error, "forbidden") ? {} : null))
  );
}

async function follow(workspace: string, signal: AbortSignal): Promise<void> {
  let timeDueAt = 0;
  let allDueAt = 0;
  while (!signal.aborted) {
    const startedAt = performance.now();
    const after = shown?.revision;
    // A browser has six connections to a host: hidden tabs that each held one would block the visible one.
    const waitMs = after === undefined || document.hidden ? 0 : Math.max(Math.ceil(timeDueAt - startedAt), 0);
    const answer = await askForChanges(workspace, after, waitMs, signal);
    if (signal.aborted) return;

    const heardAt = performance.now();
    const isQuiet = after !== undefined && answer?.revision === after;
    const reported = isQuiet ? NOTHING : answer?.changed;
    const changed = heardAt >= allDueAt ? undefined : reported;
    const isTimeDue = !changed || isQuiet || heardAt >= timeDueAt;
    if (isTimeDue) timeDueAt = heardAt + WAIT_MS;
    if (!changed) allDueAt = heardAt + REFRESH_ALL_MS;
    const isAnswered =
      answer !== null &&
      (await refresh(
        (query) => isAffected(query, changed) || (isTimeDue && dependenciesOf(query).includes("time")),
      ));
    if (signal.aborted) return;

    shown = isAnswered && answer.revision !== undefined ? { workspace, revision: answer.revision } : null;
    connection.update(
      isAnswered ? { answeredAt: Date.now(), misses: 0 } : { misses: connection.state.misses + 1 },
    );
    const roundMs = shown ? ROUND_MS : ROUND_AFTER_MISS_MS;
    const restOfRoundMs =
      (document.hidden ? ROUND_WHILE_HIDDEN_MS : roundMs) - (performance.now() - startedAt);
    // A slow search on a busy workspace would otherwise run again and again without a break.
    const breakMs = isAnswered ? Math.min(performance.now() - heardAt, WAIT_MS) : 0;
    await rest(Math.max(restOfRoundMs, breakMs));
  }
}

/** It reads what belongs to no workspace, as users and nodes do, so this one may not hear of a change to it. */
function isUnreported(query: Query): boolean {
  return dependenciesOf(query).every((on) => on === "time" || on === "poll" || on === "audit");
}

/** Called before an action. What it returns refreshes what the action touched, by asking the server. */
export function watchAction(): () => Promise<void> {
  const before = shown;
  return async () => {
    // If nothing is reported, the action was outside the workspace, or on a node that this one has yet to hear from.
    const answer = before && (await askForChanges(before.workspace, before.revision, 0));
    await refresh((query) => isAffected(query, answer?.changed) || isUnreported(query));
  };
}

/** Keeps every query on the screen current, by a long poll, which passes proxies that buffer. */
export function useLiveUpdates(workspace: string): void {
  const isStopped = useStore(connection, (state) => state.areUpdatesPaused || state.isSignedOut);
  useEffect(() => {
    if (isStopped) return undefined;
    const stop = new AbortController();
    void follow(workspace, stop.signal);
    return () => {
      stop.abort();
      shown = null;
    };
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
        { predicate: (query) => dependenciesOf(query).includes("poll") },
        { cancelRefetch: false },
      );
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [isStopped]);
}
