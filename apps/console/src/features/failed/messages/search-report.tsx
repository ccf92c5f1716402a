import type { Job } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { useMissingGrant } from "../../../api/workspace.ts";
import { useReplayBan } from "../../../shared/selection/replay-choices.tsx";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { JobNotices } from "./job-notices.tsx";
import { DiscardMatchesDialog, ReplayMatchesDialog, type Seen } from "./match-dialogs.tsx";
import styles from "./search.module.css";
import type { Search } from "./searches.ts";

const BUTTONS: Record<Search["state"], string> = {
  running: "Cancel the search",
  finished: "Search again",
  cancelled: "Go on searching",
  failed: "Go on searching",
};

function SearchStatus({ search }: { search: Search }): ReactElement {
  const { state, found } = search;
  const { looked = 0, matched = 0 } = found ?? {};
  const total = Math.max(found?.total ?? 0, looked);
  const matches = counted(matched, "match", "matches");
  const soFar = found ? `${matches} in ${formatCount(looked)} of ${counted(total, "message")} so far.` : "";
  const text = {
    running: `Searching… ${soFar}`,
    finished: `${matches} in ${counted(looked, "message")}.`,
    cancelled: `The search was cancelled. ${soFar}`,
    failed: `The search stopped. ${soFar}`,
  }[state];
  useAnnounceChange(state, state === "running" ? null : text);
  return (
    <>
      <div className={styles.status}>
        <p>{text}</p>
        <Button size="small" onPress={state === "running" ? search.cancel : search.resume}>
          {BUTTONS[state]}
        </Button>
      </div>
      {state === "running" && <Progress label="Progress of the search" done={looked} total={total} />}
      <ErrorNotice error={search.error} />
    </>
  );
}

function seenOf(search: Search | null): Seen | null {
  if (search?.state !== "finished" || !search.found?.through || search.found.matched === 0) return null;
  return { ...search.found, through: search.found.through, filter: search.filter };
}

interface Props {
  search: Search | null;
  /** Those that run, and those that ended while the list was shown. */
  jobs: readonly Job[];
}

/** How far a search is, what can be done with all that it found, and how that goes. */
export function SearchReport({ search, jobs }: Props): ReactElement {
  const missingGrant = useMissingGrant("durability:write");
  const replayBan = useReplayBan("replayed");
  const [toReplay, setToReplay] = useState<Seen | null>(null);
  const [toDiscard, setToDiscard] = useState<Seen | null>(null);
  const seen = seenOf(search);
  const all =
    seen?.matched === 1 ? "the 1 that matches" : `all ${formatCount(seen?.matched ?? 0)} that match`;
  return (
    <>
      {search && <SearchStatus search={search} />}
      {seen && (
        <ButtonRow reasons={[replayBan, missingGrant]}>
          <Button unavailable={replayBan} onPress={() => setToReplay(seen)}>
            Replay {all}
          </Button>
          <Button variant="danger" unavailable={missingGrant} onPress={() => setToDiscard(seen)}>
            Discard {all}
          </Button>
        </ButtonRow>
      )}
      <JobNotices jobs={jobs} />
      {toReplay && <ReplayMatchesDialog seen={toReplay} onClose={() => setToReplay(null)} />}
      {toDiscard && <DiscardMatchesDialog seen={toDiscard} onClose={() => setToDiscard(null)} />}
    </>
  );
}
