import type { CausePage, Job } from "@respool/contracts";
import { Layers } from "lucide-react";
import { type ReactElement, useEffect, useEffectEvent, useRef } from "react";
import { hasCode } from "../../../api/api-error.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { MessageList } from "../messages/message-list.tsx";
import { NoFailures } from "../no-failures.tsx";
import { CauseBars } from "./cause-bars.tsx";
import { CauseCard } from "./cause-card.tsx";
import styles from "./causes.module.css";
import { CausesFoot } from "./causes-foot.tsx";
import { useShownCauses } from "./use-shown-causes.ts";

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
