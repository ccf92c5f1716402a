import type { ReactElement } from "react";
import { useLogTroubles } from "../../shared/log-troubles.ts";
import { Notice } from "../../ui/notice.tsx";

export function TroubleNotices(): ReactElement[] {
  return (useLogTroubles().data ?? []).map(({ key, isOngoing, title, detail }) => (
    <Notice key={key} tone={isOngoing ? "danger" : "warning"}>
      <p>
        <b>{title}.</b> {detail}
      </p>
    </Notice>
  ));
}
