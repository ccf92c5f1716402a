import type { Cause } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import type { Act } from "./latest-act.ts";

export function SentNote({ cause, act }: { cause: Cause; act: Act }): ReactElement | null {
  const workspace = useWorkspace().name;
  if (act.type !== "job" || act.job.state === "running" || !act.job.toSource || act.job.delivered === 0)
    return null;
  return (
    <p>
      Respool cannot see what the other broker’s consumers did.{" "}
      <Link to="/w/$workspace/failed" params={{ workspace }} search={{ view: "sent", cause: cause.id }}>
        See the sent copies
      </Link>
    </p>
  );
}
