import type { OutputTest as Answer, Output, Queue } from "@respool/contracts";
import type { ReactElement } from "react";
import { useState } from "react";
import { request } from "../../api/request.ts";
import { useAction } from "../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../api/workspace.ts";
import { announce } from "../../ui/announce.ts";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { formatDuration } from "../../ui/figures.ts";
import styles from "../../ui/form.module.css";
import { ErrorNotice, Notice, reveal } from "../../ui/notice.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Time } from "../../ui/time.tsx";
import { EditForm } from "./settings/edit-form.tsx";
import { OutputFields } from "./settings/output-fields.tsx";
import type { QueueForm } from "./settings/queue-form.ts";

const ANSWER_MARGIN_MS = 10_000;

const CHECKS: Partial<Record<Output["type"], string>> = {
  postgres: "This connects, and checks the table, its columns and the right to insert. It leaves no row.",
  mqtt: "This connects to the broker and signs in. It publishes nothing.",
  source: "This connects to the source’s broker and signs in. It sends nothing.",
};

function headlineOf({ delivered }: Answer, isCheck: boolean): string {
  if (isCheck) return delivered ? "The check passed" : "The check failed";
  return delivered ? "The test message was delivered" : "The test message was not delivered";
}

function whyCannotTest(output: Output | null, hasChanges: boolean): string | undefined {
  if (hasChanges) return "Save or undo your changes first: the test uses the saved output.";
  return output ? undefined : "There is no output to test: consumers fetch these messages.";
}

interface Props {
  queue: Queue;
  /** That of the form, which may not be saved yet. */
  type: Output["type"];
  hasChanges: boolean;
}

function OutputTest({ queue, type, hasChanges }: Props): ReactElement {
  const { name, output } = queue;
  const check = CHECKS[type];
  const params = { workspace: useWorkspace().name, name };
  const unavailable = useMissingGrant("config:write") ?? whyCannotTest(output, hasChanges);
  const [last, setLast] = useState<(Answer & { at: number; isCheck: boolean }) | null>(null);
  const test = useAction(
    () => {
      setLast(null);
      const timeoutMs = (output?.timeoutMs ?? 0) + ANSWER_MARGIN_MS;
      return request("POST /workspaces/{workspace}/queues/{name}/output/test", { params }, { timeoutMs });
    },
    {
      onDone(answer) {
        setLast({ ...answer, at: Date.now(), isCheck: Boolean(check) });
        announce(`${headlineOf(answer, Boolean(check))}. ${answer.error?.slice(0, 200) ?? ""}`);
      },
    },
  );

  return (
    <div className={styles.card}>
      <Panel title="Test the output">
        {check ? (
          <p>{check}</p>
        ) : (
          <p>
            This really sends {output?.type === type ? output.name : "the destination"} one made-up message,{" "}
            <code>{'{"respool":"test"}'}</code> on the topic <code>$respool/test</code>. It is not stored or
            retried, and does not become a failure.
          </p>
        )}
        <ButtonRow reasons={[unavailable]}>
          <Button unavailable={unavailable} isBusy={test.isBusy} onPress={() => test.run()}>
            {check ? "Check the output" : "Send a test message"}
          </Button>
          {test.isBusy && <p className="muted">Waiting for the answer…</p>}
        </ButtonRow>
        <ErrorNotice error={test.error} />
        {last && (
          <div ref={reveal}>
            <Notice tone={last.delivered ? "good" : "danger"}>
              <p>
                <b>{headlineOf(last, last.isCheck)}</b> at <Time at={last.at} />. The attempt took{" "}
                {formatDuration(last.tookMs)}.
              </p>
              {last.error && <CodeBlock label="What the destination said">{last.error}</CodeBlock>}
            </Notice>
          </div>
        )}
      </Panel>
    </div>
  );
}

export function OutputTab({ queue, form }: { queue: Queue; form: QueueForm }): ReactElement {
  const { type } = form.values.output;
  return (
    <>
      <EditForm title="Where messages go" {...{ queue, form }}>
        <OutputFields form={form} isOpen />
      </EditForm>
      <OutputTest
        queue={queue}
        type={type === "consumers" ? (queue.output?.type ?? "http") : type}
        hasChanges={form.isChanged}
      />
    </>
  );
}
