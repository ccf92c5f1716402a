import { type DiscardScope, type Job, RECENT_JOBS_QUERY, replaysOver, type Seen } from "@respool/contracts";
import type { ReactNode } from "react";
import { request } from "../api/request.ts";
import { type Guard, useSeen } from "../api/seen.ts";
import { useWorkspace } from "../api/workspace.ts";
import { Notice } from "../ui/notice.tsx";

/** For a discard's dialog: the replays that it would cut short, as a warning and as the request's `seen`. */
export function useReplaysOver(
  scope: DiscardScope,
  known: readonly Job[] = [],
): { seen: Seen; guard: Guard; warning: ReactNode } {
  const params = { workspace: useWorkspace().name };
  const [jobs, guard] = useSeen(
    known,
    async () =>
      (await request("GET /workspaces/{workspace}/jobs", { params, query: RECENT_JOBS_QUERY })).items,
  );
  const replays = replaysOver(scope, jobs);
  const actors = [...new Set(replays.map(({ actor }) => actor))];
  const warning = replays.length > 0 && (
    <Notice tone="warning">
      <p>
        <b>
          {new Intl.ListFormat("en").format(actors)} {actors.length === 1 ? "is" : "are"} replaying.
        </b>{" "}
        The replay will never send what you discard here.
      </p>
    </Notice>
  );
  return { seen: { replays: replays.length }, guard, warning };
}
