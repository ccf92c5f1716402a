import { type FailureDetail, REASON_LABELS } from "@respool/contracts";
import type { ReactElement } from "react";
import { ErrorPart } from "../../../shared/message/error-part.tsx";
import { formatBytes } from "../../../ui/figures.ts";
import { Facts } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";

export function ErrorTab({ failure }: { failure: FailureDetail }): ReactElement {
  return (
    <>
      <ErrorPart kind={failure.errorClass} error={failure.error} />
      <Facts
        facts={[
          ["Reason", REASON_LABELS[failure.reason]],
          ["Published", <Time key="published" at={failure.publishedAt} />],
          ["Expiry", failure.expiresAt ? <Time key="expiry" at={failure.expiresAt} /> : "None"],
          ["Stale", failure.stale ? "Yes: a replay needs your acknowledgement" : "No"],
          ["Size", formatBytes(failure.size)],
          ["Message id", <code key="id">{failure.messageId}</code>],
        ]}
      />
    </>
  );
}
