import { MB, overflowUsedBytes } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { NEARLY_FULL, quotaText } from "../../../shared/stats/spool.ts";
import { Notice } from "../../../ui/notice.tsx";

/** Warns when Overflow cannot take what comes next. */
export function OverflowState(): ReactElement | null {
  const { name: workspace, stats, overflow } = useWorkspace();
  const share = overflowUsedBytes(stats) / (overflow.maxSpoolMb * MB);
  if (overflow.enabled && share < NEARLY_FULL) return null;
  return (
    <Notice tone="warning">
      <p>
        {overflow.enabled ? (
          <>
            <b>Overflow is {share < 1 && "nearly "}full</b>:{" "}
            {quotaText(overflowUsedBytes(stats), overflow.maxSpoolMb)}. A publish that needs it and does not
            fit is refused, or dropped if it is direct. From 90%, what absent subscribers have no room for is
            dropped.
          </>
        ) : (
          <>
            <b>Overflow is switched off.</b> Messages that would come here are dropped for good, and only
            counted. Failures stay with their queue.
          </>
        )}{" "}
        <Link to="/w/$workspace/settings" params={{ workspace }} search={{ tab: "overflow" }}>
          Open its settings
        </Link>
      </p>
    </Notice>
  );
}
