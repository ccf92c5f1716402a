import type { LeftMessages, Source, SourceTest } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { counted, formatDuration } from "../../../ui/figures.ts";
import { ErrorNotice, Notice, type Tone } from "../../../ui/notice.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import styles from "../settings.module.css";
import { ConnectionResult, testConnection } from "./connection-test.tsx";
import { BROKERS } from "./source-words.ts";

const STATES: Record<Source["status"]["state"], [words: string, tone: Tone]> = {
  connecting: ["Connecting", "waiting"],
  draining: ["Draining", "good"],
  down: ["Not connected", "danger"],
  "no-room": ["Waiting for room", "warning"],
  off: ["Not draining", "neutral"],
};

function Status({ source: { status, taken, lastTakenAt } }: { source: Source }): ReactElement {
  const workspace = useWorkspace().name;
  const [words, tone] = STATES[status.state];
  return (
    <Notice tone={tone}>
      <p>
        <b>{words}</b> since <Time at={status.since} />. {status.error}
      </p>
      {lastTakenAt ? (
        <p>
          {counted(taken, "message")} moved to{" "}
          <Link to="/w/$workspace/failed" params={{ workspace }}>
            Failed messages
          </Link>
          , the last at <Time at={lastTakenAt} />.
        </p>
      ) : (
        <p>No message has been moved yet.</p>
      )}
    </Notice>
  );
}

function LeftNotice({ left, queue }: { left: LeftMessages; queue: string }): ReactElement {
  const isOne = left.count === 1;
  return (
    <Notice tone="warning">
      <p>
        <b>
          {counted(left.count, "message")} {isOne ? "stays" : "stay"} in {queue}.
        </b>{" "}
        Respool could not replay {isOne ? "it" : "them"} unchanged, so handle {isOne ? "it" : "them"} there.
      </p>
      <ul className={styles.reasons}>
        {left.reasons.map(({ count, reason }) => (
          <li key={reason}>
            {counted(count, "message")} {reason}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

interface Props {
  source: Source;
  onEdit: () => void;
  onDetached: (outcome: string) => void;
}

export function SourceCard({ source, onEdit, onDetached }: Props): ReactElement {
  const { name, type, url, queue, draining } = source;
  const params = { workspace: useWorkspace().name, name };
  const unavailable = useMissingGrant("config:write");
  const [isDetaching, setDetaching] = useState(false);
  const [result, setResult] = useState<SourceTest | null>(null);
  const test = useAction(() => testConnection(params.workspace, name, source), {
    onDone: (answer) => setResult(answer),
  });
  // The whole source is saved, and this one may be from before a colleague's change.
  const { username, errorHeader, originHeader, watchMs, keepSentDays } = source;
  const toggle = useAction(
    () =>
      request("PUT /workspaces/{workspace}/sources/{name}", {
        params,
        body: { ...source, draining: !draining },
        seen: { type, url, queue, username, errorHeader, originHeader, watchMs, keepSentDays, draining },
      }),
    {
      onDone: (saved) => announce(`${name} is ${saved.draining ? "draining again" : "no longer draining"}.`),
    },
  );
  const detach = useAction(
    () => request("DELETE /workspaces/{workspace}/sources/{name}", { params, seen: { url, queue } }),
    {
      onDone: () => onDetached(`The source ${name} was detached.`),
    },
  );
  return (
    <Panel title={name} subtitle={`The queue ${queue} in ${BROKERS[type].name} at ${new URL(url).host}.`}>
      <Status source={source} />
      {source.watchNowMs > source.watchMs && (
        <p>
          Replays are watched for {formatDuration(source.watchNowMs)}, as{" "}
          {counted(source.cameBackLate, "message")} came back late. Change <b>Watch for</b> to reset that.
        </p>
      )}
      {source.status.left && <LeftNotice left={source.status.left} queue={queue} />}
      {result && <ConnectionResult result={result} />}
      <ErrorNotice error={test.error ?? toggle.error} />
      <ButtonRow reasons={[unavailable]}>
        <Button size="small" isBusy={test.isBusy} unavailable={unavailable} onPress={() => test.run()}>
          Test connection
        </Button>
        <Button size="small" isBusy={toggle.isBusy} unavailable={unavailable} onPress={() => toggle.run()}>
          {draining ? "Stop draining" : "Start draining"}
        </Button>
        <Button
          size="small"
          unavailable={unavailable}
          onPress={() => {
            setResult(null);
            onEdit();
          }}
        >
          Edit
        </Button>
        <Button size="small" variant="danger" unavailable={unavailable} onPress={() => setDetaching(true)}>
          Detach…
        </Button>
      </ButtonRow>
      {isDetaching && (
        <ConfirmDialog
          title={`Detach ${name}?`}
          keep="Keep it"
          confirm="Detach source"
          action={detach}
          onClose={() => setDetaching(false)}
        >
          <p>
            Respool stops draining {queue} and forgets the password. The failures that it took stay here, but
            cannot be replayed until a source of this name is attached again.
          </p>
        </ConfirmDialog>
      )}
    </Panel>
  );
}
