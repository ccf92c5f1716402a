import type { SentResult, SentScopeRequest, Seen as Shown } from "@respool/contracts";
import { request } from "../../../api/request.ts";
import { counted, formatCount } from "../../../ui/figures.ts";

/** Copies as the operator saw them. */
export interface Seen {
  scope: SentScopeRequest;
  count: number;
}

type Skip = keyof SentResult["skippedAs"];

const WHY_NOT: Record<Skip, string> = {
  "not-found": "no longer here",
  watched: "still watched, and perhaps still in the other broker’s queue",
  stale: "past the expiry or freshness",
  "queue-gone": "of a queue that no longer sends to a source",
};

async function toTheEnd(
  verb: string,
  step: (cursor: string | undefined) => Promise<SentResult>,
): Promise<string> {
  const skips = new Map<Skip, number>();
  let done = 0;
  let cursor: string | undefined;
  do {
    const result = await step(cursor);
    done += result.done;
    cursor = result.nextCursor ?? undefined;
    for (const [skip, count] of Object.entries(result.skippedAs) as [Skip, number][])
      skips.set(skip, (skips.get(skip) ?? 0) + count);
  } while (cursor !== undefined);
  const skipped = [...skips].map(([skip, count]) => `${formatCount(count)} skipped: ${WHY_NOT[skip]}.`);
  return [`${counted(done, "message")} ${verb}.`, ...skipped].join(" ");
}

/** Resolves to what came of chosen copies, in words. All of a list go as a job, which speaks for itself. */
export async function sendAgain(workspace: string, { scope }: Seen, deliverStale: boolean): Promise<string> {
  const { ids, queue, cause, through = "" } = scope;
  const params = { workspace };
  if (!ids) {
    const body = { queue, cause, through, deliverStale };
    await request("POST /workspaces/{workspace}/sent/replay-all", { params, body });
    return "";
  }
  return toTheEnd("queued to be sent again", () =>
    request("POST /workspaces/{workspace}/sent/replay", { params, body: { ids, deliverStale } }),
  );
}

export function discard(workspace: string, { scope, count }: Seen, seen: Shown): Promise<string> {
  return toTheEnd("discarded", (cursor) =>
    request("POST /workspaces/{workspace}/sent/discard", {
      params: { workspace },
      body: { ...scope, cursor, confirmCount: count },
      seen,
    }),
  );
}
