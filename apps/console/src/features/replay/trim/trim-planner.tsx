import type { ReplayLog, TrimRequest } from "@respool/contracts";
import { type ReactElement, useEffect, useEffectEvent, useState } from "react";
import { connection } from "../../../api/connection.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useStore } from "../../../api/store.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { timeIn, wholeSecond } from "../../../shared/address-time.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { DateTimeField } from "../../../ui/date-time/date-time-field.tsx";
import { counted, formatBytes } from "../../../ui/figures.ts";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { FailingReplays } from "../failing-replays.tsx";
import { trimPreviewQuery } from "../queries.ts";
import styles from "../replay.module.css";
import { TrimDialog, type TrimProposal } from "./trim-dialog.tsx";
import { TrimHistogram } from "./trim-histogram.tsx";
import { TrimJob, useLatestTrim } from "./trim-job.tsx";

const MODES = { before: "Clear Logs before Date", all: "Clear All Logs" };

const MINUTE_MS = 60_000;
const MOST_SHORTCUTS = 3;
const KEPT_MINUTES = {
  minute: 1,
  "10 minutes": 10,
  hour: 60,
  "6 hours": 360,
  day: 1_440,
  "7 days": 10_080,
  "30 days": 43_200,
};

interface CutProps {
  oldestAt: string | null;
  before: string | null;
  onChange: (before: string | null) => void;
}

/** The date of the cut, with shortcuts to those that would remove something. */
function CutFields({ oldestAt, before, onChange }: CutProps): ReactElement {
  const now = useStore(connection, (state) => state.answeredAt) ?? Date.now();
  const ageMs = oldestAt === null ? 0 : now - Date.parse(oldestAt);
  const shortcuts = Object.entries(KEPT_MINUTES).filter(([, minutes]) => minutes * MINUTE_MS < ageMs);
  return (
    <>
      <DateTimeField label="Logged before" value={before} onChange={onChange} />
      {shortcuts.length > 0 && (
        <div className={styles.shortcuts}>
          <span aria-hidden>Keep the last</span>
          {shortcuts.slice(-MOST_SHORTCUTS).map(([words, minutes]) => (
            <Button
              key={words}
              size="small"
              aria-label={`Keep the last ${words}`}
              onPress={() => onChange(wholeSecond(Date.now() - minutes * MINUTE_MS))}
            >
              {words}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

export function TrimPlanner({ log }: { log: ReplayLog }): ReactElement {
  const [search, setSearch] = useSearchParams("replay/trim");
  const missingGrant = useMissingGrant("durability:write");
  const [mode, setMode] = useState<keyof typeof MODES>(search.mode ?? "before");
  const [typed, setTyped] = useState(timeIn(search.before) ?? null);
  const [proposal, setProposal] = useState<TrimProposal | null>(null);
  const before = useDebounced(typed);
  const remember = useEffectEvent((next: typeof search) => {
    if (next.mode === search.mode && next.before === search.before) return;
    void setSearch(next, { replace: true });
  });
  useEffect(
    () => remember({ mode: mode === "all" ? mode : undefined, before: before ?? undefined }),
    [mode, before],
  );

  const dated = before === null ? null : { before };
  const cut: TrimRequest | null = mode === "all" ? { all: true } : dated;
  const reading = useLiveQuery(trimPreviewQuery(useWorkspace().name, cut));
  const preview = cut && reading.data;
  const job = useLatestTrim();
  const isCounting = (mode !== "all" && typed !== before) || reading.isPrevious;

  const obstacleOf = (): string | undefined => {
    if (job?.state === "running") return "Wait until the running trim has ended.";
    if (log.stats.messages === 0) return "The log is empty.";
    if (!cut) return "Enter a date first.";
    if (!preview && reading.error) return "It is not known what would go.";
    return preview?.messages === 0 ? "The log holds nothing from before that date." : undefined;
  };
  const unavailable = missingGrant ?? obstacleOf();

  return (
    <>
      {job !== undefined && <TrimJob job={job} />}
      <div className={`${styles.pair} ${styles.planner}`}>
        <Panel title="Trim Logged Messages" subtitle="Queues keep their own copies.">
          <RadioField label="What to remove" isLabelHidden options={MODES} value={mode} onChange={setMode} />
          {mode === "before" && (
            <CutFields oldestAt={log.stats.oldestAt} before={typed} onChange={setTyped} />
          )}
          {preview && preview.messages > 0 && job?.state !== "running" && (
            <div className={styles.verdict}>
              <p className={styles.figure}>{counted(preview.messages, "message")} would go.</p>
              <p className="muted">
                That is {formatBytes(preview.bytes)}.
                {preview.breaks.length === 0 && " No running replay needs them."}
              </p>
            </div>
          )}
          {preview ? <FailingReplays queues={preview.breaks} /> : <ErrorNotice error={reading.error} />}
          <ButtonRow reasons={[unavailable]}>
            <Button
              variant="danger"
              unavailable={unavailable}
              isBusy={!unavailable && (isCounting || !preview)}
              onPress={() => cut && preview && setProposal({ cut, seen: preview })}
            >
              Trim…
            </Button>
          </ButtonRow>
        </Panel>
        <TrimHistogram going={mode === "all" ? Infinity : (preview?.messages ?? 0)} />
      </div>
      {proposal && <TrimDialog {...proposal} onClose={() => setProposal(null)} />}
    </>
  );
}
