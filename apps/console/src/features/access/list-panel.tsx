import type { Page } from "@respool/contracts";
import { Lock, Plus } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { QueryResult } from "../../api/query.ts";
import { useSearchParams } from "../../shared/route.ts";
import { Button } from "../../ui/button.tsx";
import type { RowDialogs } from "../../ui/outcome.tsx";
import { Outcome } from "../../ui/outcome.tsx";
import { Pager } from "../../ui/pager.tsx";
import { Panel } from "../../ui/panel.tsx";
import { SharedReasons } from "../../ui/reasons.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import styles from "./access.module.css";
import { useMissingAdmin } from "./administration.ts";

interface Props<Item> {
  noun: "user" | "token";
  title: string;
  subtitle: string;
  reading: QueryResult<Page<Item>>;
  dialogs: Pick<RowDialogs<unknown>, "outcome" | "target">;
  children: (items: Item[]) => ReactNode;
}

export function ListPanel<Item>(props: Props<Item>): ReactElement {
  const { noun, title, subtitle, reading, dialogs, children } = props;
  const [{ cursor, view }, setSearch] = useSearchParams("access");
  const unavailable = useMissingAdmin();
  const create = (
    <Button variant="primary" unavailable={unavailable} onPress={() => setSearch({ view: "new" })}>
      <Plus aria-hidden />
      New {noun}
    </Button>
  );
  return (
    <SharedReasons reasons={[unavailable]} at="start">
      <Panel {...{ title, subtitle }} isFlush tools={create}>
        <Outcome text={dialogs.outcome} isCovered={view === "new" || dialogs.target !== null} />
        {unavailable ? (
          <EmptyState icon={Lock} title={`Only administrators see the ${noun}s`}>
            You do not hold the admin grant on any workspace. The Grants tab shows what you do hold.
          </EmptyState>
        ) : (
          <Loaded reading={reading} what={`the ${noun}s`}>
            {({ items, nextCursor }) => (
              <div className={styles.rows}>
                {children(items)}
                <Pager
                  cursor={cursor}
                  nextCursor={nextCursor}
                  onChange={(next) => setSearch({ cursor: next })}
                />
              </div>
            )}
          </Loaded>
        )}
      </Panel>
    </SharedReasons>
  );
}
