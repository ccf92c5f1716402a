import type { Queue } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted } from "../../../ui/figures.ts";
import { ErrorNotice, Notice, reveal } from "../../../ui/notice.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { OldestAge } from "../figures.tsx";
import { JobReport } from "../jobs/job-report.tsx";
import { useFollowedJobs } from "../jobs/use-followed-jobs.ts";
import { heldBy } from "../nouns.ts";

export function changesDeadlines(now: Queue, before: Queue): boolean {
  return (
    now.freshnessMs !== before.freshnessMs ||
    now.expiry.defaultTtlMs !== before.expiry.defaultTtlMs ||
    now.expiry.ttlCeilingMs !== before.expiry.ttlCeilingMs
  );
}

function consequenceOf({ onExpiry, freshnessMs }: Queue): string {
  if (onExpiry === "fail") return "Any that is then overdue moves to Failed messages at once.";
  const stale = freshnessMs > 0 ? " A stale one moves to Failed messages." : "";
  return `Any that has then expired is dropped at once, for good.${stale}`;
}

interface Props {
  queue: Queue;
  isOffered: boolean;
  onAnswered: () => void;
}

/** After a change of expiry or freshness: the offer to apply it to what waits, and then the job. */
export function ExpiryOffer({ queue, isOffered, onAnswered }: Props): ReactElement {
  const params = { workspace: useWorkspace().name, name: queue.name };
  const unavailable = useMissingGrant("durability:write");
  const followed = useFollowedJobs("apply-expiry", [queue.name]);
  const apply = useAction(
    () => request("POST /workspaces/{workspace}/queues/{name}/apply-expiry", { params }),
    {
      onDone(job) {
        followed.follow([job]);
        onAnswered();
      },
    },
  );
  const held = heldBy([queue]);
  const question = `Apply this to the ${counted(held, "message")} in the queue too?`;
  useAnnounceChange(isOffered, isOffered ? question : null);

  if (!isOffered || (held === 0 && !apply.isBusy)) return <JobReport followed={followed} />;
  return (
    <div ref={reveal}>
      <Notice tone={queue.onExpiry === "drop" ? "warning" : "waiting"}>
        <p>
          <b>{question}</b> New deadlines count from when a message entered, and the oldest is{" "}
          <OldestAge queue={queue} /> old. {consequenceOf(queue)}
        </p>
        {queue.freshnessMs > 0 && <p>Either way, a stale message is not delivered when its turn comes.</p>}
        <ButtonRow reasons={[unavailable]}>
          <Button unavailable={unavailable} isBusy={apply.isBusy} onPress={() => apply.run()}>
            Apply to waiting messages
          </Button>
          <Button onPress={onAnswered}>Only to later messages</Button>
        </ButtonRow>
        <ErrorNotice error={apply.error} />
      </Notice>
    </div>
  );
}
