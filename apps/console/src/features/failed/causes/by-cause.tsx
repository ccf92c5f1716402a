import { type Cause, type CausePage, causeSize, type Job, LIMITS } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { Layers } from "lucide-react";
import { type ReactElement, useEffect, useEffectEvent, useRef } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { MessageList } from "../messages/message-list.tsx";
import { NoFailures } from "../no-failures.tsx";
import { busyCausesQuery, causeQuery } from "../queries.ts";
import { CauseBars } from "./cause-bars.tsx";
import { CauseCard } from "./cause-card.tsx";
import styles from "./causes.module.css";

interface ShownCauses {
  bars: Cause[];
  selected: QueryResult<Cause>;
}

/** The server lists only causes with messages. The selected one, and any whose job still runs, stay in sight. */
function useShownCauses(page: CausePage, selectedId: string | undefined, jobs: Job[]): ShownCauses {
  const workspace = useWorkspace().name;
  const listed = new Map(page.items.map((cause) => [cause.id, cause]));

  // Read even while it is listed, so that the card is never without data at the moment it leaves the list.
  const reading = useLiveQuery(causeQuery(workspace, selectedId));
  const busy = useLiveQuery(busyCausesQuery(workspace, jobs));

  const bars = new Map(listed);
  for (const cause of [reading.data, ...(busy.data ?? [])]) {
    if (cause && !bars.has(cause.id)) bars.set(cause.id, cause);
  }
  return { bars: [...bars.values()], selected: { ...reading, data: bars.get(selectedId ?? "") } };
}

const MORE_AT_ONCE = 100;

interface CausesFootProps {
  page: CausePage;
  onShow: (causes: number) => void;
}

/** Accounts for the failures that the bars do not show. */
function CausesFoot({ page, onShow }: CausesFootProps): ReactElement | null {
  const shown = page.items.length;
  const hidden = page.causes - shown;
  if (hidden > 0 && shown < LIMITS.pageItems) {
    return (
      <div className={styles.foot} data-row>
        <Button onPress={() => onShow(Math.min(shown + MORE_AT_ONCE, LIMITS.pageItems))}>
          Show {counted(Math.min(hidden, MORE_AT_ONCE), "more cause")}
        </Button>
      </div>
    );
  }

  const rest = page.total - page.items.reduce((sum, cause) => sum + causeSize(cause), 0);
  if (rest <= 0) return null;
  const where =
    hidden > 0 ? `in ${counted(hidden, "smaller cause")}` : "in queues that do not group failures";
  return (
    <p className={styles.foot}>
      <span>
        {formatCount(rest)} {rest === 1 ? "is" : "are"} {where}.{" "}
        <Link from="/w/$workspace/failed" search={({ queue }) => ({ queue, view: "all" })}>
          List every message
        </Link>
      </span>
    </p>
  );
}

interface Props {
  page: CausePage;
  isPrevious: boolean;
  jobs: Job[];
  onShow: (causes: number) => void;
}

export function ByCause({ page, isPrevious, jobs, onShow }: Props): ReactElement {
  const [search, setSearch] = useSearchParams("failed");
  const ownJobs = jobs.filter(({ queue }) => search.queue === undefined || queue === search.queue);
  const firstId = page.items[0]?.id ?? ownJobs.find(({ state }) => state === "running")?.causeId;
  const selectedId = search.cause ?? firstId ?? undefined;
  const { bars, selected } = useShownCauses(page, selectedId, ownJobs);
  const card = useRef<HTMLDivElement>(null);

  // Left unwritten, the selection would jump to whichever cause grows largest.
  const pin = useEffectEvent((cause: string) => setSearch({ cause }, { replace: true }));
  useEffect(() => {
    if (search.cause === undefined && firstId && !isPrevious) void pin(firstId);
  }, [search.cause, firstId, isPrevious]);

  const select = (cause: string | undefined): Promise<void> =>
    setSearch({
      cause,
      value: undefined,
      q: undefined,
      from: undefined,
      before: undefined,
      cursor: undefined,
    });
  const showCardBelow = (): void => {
    const isBelow = card.current?.offsetLeft === card.current?.parentElement?.offsetLeft;
    if (isBelow) card.current?.scrollIntoView({ block: "start" });
  };

  const isClear = page.total === 0 && bars.every(({ id }) => id === selectedId);
  const overview = isClear ? (
    <NoFailures />
  ) : (
    <>
      {bars.length > 0 && (
        <CauseBars
          causes={bars}
          isComplete={page.nextCursor === null}
          selectedId={selectedId}
          onSelect={select}
          onTap={showCardBelow}
        />
      )}
      <CausesFoot page={page} onShow={onShow} />
    </>
  );
  if (selectedId === undefined) return <div className={styles.sheet}>{overview}</div>;

  const next = page.items.find(({ id }) => id !== selectedId);
  const isUnknown = !selected.data && hasCode(selected.error, "not-found", "invalid");
  return (
    <>
      <div className={styles.columns} data-clear={isClear || undefined}>
        <div className={styles.sheet}>{overview}</div>
        <div ref={card} className={styles.card}>
          {isUnknown ? (
            <EmptyState
              icon={Layers}
              title="The cause in this link no longer exists"
              action={<Button onPress={() => select(undefined)}>Show the current causes</Button>}
            />
          ) : (
            <Loaded reading={selected} what="the cause">
              {(cause) => <CauseCard key={cause.id} cause={cause} onNext={next && (() => select(next.id))} />}
            </Loaded>
          )}
        </div>
      </div>
      {selected.data && <MessageList key={selectedId} cause={selected.data} />}
    </>
  );
}
