import type { ReplayLog } from "@respool/contracts";
import { CalendarSearch, SearchX } from "lucide-react";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { timeIn, wholeSecond } from "../../../shared/address-time.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { DateTimeField } from "../../../ui/date-time/date-time-field.tsx";
import { FormDialog } from "../../../ui/form.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import { useTimeText } from "../../../ui/time.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { logsNothing } from "../log-sentence.ts";
import { loggedMessagesQuery } from "../queries.ts";
import { LoggedTable } from "./logged-table.tsx";

function NothingLogged({ log }: { log: ReplayLog }): ReactElement {
  const curl = useCurl();
  const workspace = urlOf("GET /workspaces/{workspace}", { params: { workspace: useWorkspace().name } });
  if (!log.incoming || logsNothing(log)) {
    return (
      <EmptyState title="Nothing is being logged">
        {log.incoming ? "Add a topic under Subscriptions." : "Turn Incoming on under Settings."}
      </EmptyState>
    );
  }
  const taken = log.topicFilterEnabled ? log.subscriptions.find((one) => !one.startsWith("!")) : undefined;
  const levels = (taken ?? "orders/new").replace(/[*>]/g, "test").split("/").map(encodeURIComponent);
  const url = `${workspace}/topics/${levels.join("/")}`.replaceAll("'", "%27");
  return (
    <EmptyState title="Nothing is logged yet" command={`${curl} --json '{"hello":1}' '${url}'`}>
      Persistent messages appear here as they are published:
    </EmptyState>
  );
}

interface JumpProps {
  initial: string | null;
  onJump: (time: string) => void;
  onClose: () => void;
}

function JumpDialog({ initial, onJump, onClose }: JumpProps): ReactElement {
  // The newest message's time moves on while the dialog is open.
  const [start] = useState({ time: initial });
  const form = useForm(z.object({ time: z.string().nullable() }), start);
  const { value, onChange } = form.field("time");
  return (
    <FormDialog
      title="Jump to a time"
      confirm="Jump"
      unavailable={value === null ? "Enter a date first." : undefined}
      isBusy={false}
      onSubmit={({ time }) => time && onJump(time)}
      {...{ form, onClose }}
    >
      <DateTimeField label="Logged at or after" {...{ value, onChange }} />
    </FormDialog>
  );
}

export function LoggedMessages({ log }: { log: ReplayLog }): ReactElement {
  const [{ cursor, from: fromText }, setSearch] = useSearchParams("replay");
  const textOf = useTimeText();
  const [isJumping, setIsJumping] = useState(false);
  const from = timeIn(fromText);
  const reading = useLiveQuery(loggedMessagesQuery(useWorkspace().name, from, cursor));
  const jump = (time: string | undefined): void => {
    setIsJumping(false);
    void setSearch({ from: time, cursor: undefined });
  };
  const initial = from ?? log.stats.newestAt;
  const empty =
    log.stats.messages === 0 ? (
      <NothingLogged log={log} />
    ) : (
      <EmptyState icon={SearchX} title="Nothing was logged that late">
        {log.stats.newestAt && `The newest message is from ${textOf(log.stats.newestAt)}.`}
      </EmptyState>
    );

  return (
    <Panel
      title={from ? `Messages from ${textOf(from)} on` : "Messages, oldest first"}
      isFlush
      tools={
        <>
          {(from ?? cursor) && <Button onPress={() => jump(undefined)}>Back to the oldest</Button>}
          <Button onPress={() => setIsJumping(true)}>
            <CalendarSearch aria-hidden />
            Jump to a time
          </Button>
        </>
      }
    >
      <Loaded reading={reading} what="the logged messages">
        {({ items, nextCursor }) => (
          <>
            <LoggedTable messages={items} empty={empty} />
            <Pager
              key={from}
              cursor={cursor}
              nextCursor={nextCursor}
              onChange={(next) => setSearch({ cursor: next })}
            />
          </>
        )}
      </Loaded>
      {isJumping && (
        <JumpDialog
          initial={initial && wholeSecond(Date.parse(initial))}
          onJump={jump}
          onClose={() => setIsJumping(false)}
        />
      )}
    </Panel>
  );
}
