import type { Cause } from "@respool/contracts";
import { hasCode } from "../../../api/api-error.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import type { ReplayOptions } from "./use-replay-options.ts";

export interface CauseReplay {
  test: () => void;
  replayThrough: (through: string) => void;
  isBusy: boolean;
  error: Error | null;
}

const ONLY_STALE_LEFT = new Error("Nothing was sent: these messages are all past their expiry or freshness.");

export function useCauseReplay(cause: Cause, options: ReplayOptions): CauseReplay {
  const params = { workspace: useWorkspace().name, id: cause.id };
  const { deliverStale, toQueue, perSecond, stopAfterFailures, newKeys } = options;
  const action = useAction<unknown, string | null>(
    (through) =>
      through === null
        ? request("POST /workspaces/{workspace}/causes/{id}/test", {
            params,
            body: { includeOverflow: true, deliverStale, toQueue, newKeys },
          })
        : request("POST /workspaces/{workspace}/causes/{id}/replay", {
            params,
            body: {
              through,
              includeOverflow: true,
              deliverStale,
              toQueue,
              perSecond,
              stopAfterFailures,
              newKeys,
            },
          }),
    {
      onError: (error) => {
        if (hasCode(error, "needs-acknowledgement")) options.change({ wasRefusedAsStale: true });
      },
    },
  );
  return {
    test: () => action.run(null),
    replayThrough: action.run,
    isBusy: action.isBusy,
    // The server's own advice names a field of the API, where the console has a checkbox.
    error: hasCode(action.error, "needs-acknowledgement") ? ONLY_STALE_LEFT : action.error,
  };
}
