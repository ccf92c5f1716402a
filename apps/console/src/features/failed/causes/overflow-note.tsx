import type { Cause } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { OverflowLink } from "../../../shared/overflow-link.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Part } from "../../../ui/panel.tsx";

/** The next round number, as under the exact limit the very next failure would push one out again. */
function withHeadroom(limit: number): number {
  const step = 10 ** Math.max(String(limit).length - 2, 1);
  return Math.ceil((limit * 1.1) / step) * step;
}

export function OverflowNote({ cause }: { cause: Cause }): ReactElement | null {
  const params = { workspace: useWorkspace().name, id: cause.id };
  const raiseLimitTo = cause.limitToBringBack === null ? undefined : withHeadroom(cause.limitToBringBack);
  const bringBack = useAction(() =>
    request("POST /workspaces/{workspace}/causes/{id}/bring-back", { params, body: { raiseLimitTo } }),
  );
  const mayNotMove = useMissingGrant("durability:write");
  const mayNotRaise = useMissingGrant("config:write");
  if (cause.overflow === 0) return null;

  const isOne = cause.overflow === 1;
  const them = isOne ? "it" : "them";
  // No replay needs this, so one who may not do it is not told that a grant is missing.
  const unavailable = mayNotMove ?? (raiseLimitTo === undefined ? undefined : mayNotRaise);
  return (
    <Part title="Where they are kept">
      <p>
        <b>
          {formatCount(cause.overflow)} of these {isOne ? "is" : "are"} in Overflow
        </b>
        , past the queue’s limit of failures. A test, replay or discard here includes {them}.{" "}
        <OverflowLink queue={cause.queue} why="failure-retention">
          Open Overflow
        </OverflowLink>
      </p>
      {cause.job?.state !== "running" && !unavailable && (
        <ButtonRow>
          <Button size="small" isBusy={bringBack.isBusy} onPress={() => bringBack.run()}>
            {raiseLimitTo === undefined
              ? `Bring ${them} back`
              : `Raise the limit to ${formatCount(raiseLimitTo)} and bring ${them} back`}
          </Button>
        </ButtonRow>
      )}
      <ErrorNotice error={bringBack.error} />
    </Part>
  );
}
