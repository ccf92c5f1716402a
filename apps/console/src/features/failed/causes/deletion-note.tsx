import type { Cause } from "@respool/contracts";
import type { ReactElement } from "react";
import { DeletionDetail, KeepLonger, urgencyOf } from "../../../shared/deletion.tsx";
import { formatCount } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";

export function DeletionNote({
  cause: { deletion, queue, queueGone },
}: {
  cause: Cause;
}): ReactElement | null {
  if (!deletion) return null;
  const { count, fate, tone } = urgencyOf(deletion);
  const about = { deletion, queue, queueGone };
  return (
    <Notice tone={tone}>
      <p>
        <b>
          {formatCount(count)} {fate}.
        </b>{" "}
        <DeletionDetail {...about} />
      </p>
      <KeepLonger {...about} />
    </Notice>
  );
}
