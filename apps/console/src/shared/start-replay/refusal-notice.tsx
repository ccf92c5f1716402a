import type { ApiError } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useWorkspace } from "../../api/workspace.ts";
import { Notice } from "../../ui/notice.tsx";

interface Props {
  /** What did not or will not happen, as a sentence. */
  headline: string;
  error: ApiError;
  onLeave: () => void;
}

/** The server's reason, with a link to where it is mended. */
export function RefusalNotice({ headline, error, onLeave }: Props): ReactElement {
  const params = { workspace: useWorkspace().name };
  const toReplay = (tab: "settings" | "messages" | undefined, text: string): ReactElement => (
    <Link to="/w/$workspace/replay" params={params} search={{ tab }} onClick={onLeave}>
      {text}
    </Link>
  );
  const remedies: Partial<Record<ApiError["code"], ReactNode>> = {
    "no-replay-log": toReplay(undefined, "Open Replay"),
    "outgoing-off": toReplay("settings", "Open the log’s settings"),
    "not-in-log": toReplay("messages", "Show the logged messages"),
  };
  return (
    <Notice tone="danger">
      <p>
        <b>{headline}</b> {error.message} {remedies[error.code]}
      </p>
    </Notice>
  );
}
