import { type ImportReport, type Job, LIMITS, MB } from "@respool/contracts";
import { type ReactElement, useRef, useState } from "react";
import { FileTrigger } from "react-aria-components";
import { z } from "zod";
import { useLiveQuery } from "../../../api/query.ts";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { queuesQuery } from "../../../shared/queries.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import layout from "../../../ui/layout.module.css";
import { ErrorNotice, Notice } from "../../../ui/notice.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { SelectField } from "../../../ui/select-field.tsx";
import { Time } from "../../../ui/time.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { jobQuery } from "../queries.ts";
import styles from "./import-form.module.css";

const QUEUES_NAMED = 5;

const SKIPPED_AS: Record<keyof ImportReport["skipped"], string> = {
  stillFailed: "still among the failures here",
  otherWorkspace: "logged in another workspace",
  unrouted: "on a topic that no queue subscribes to",
  damaged: "with a damaged body",
};

function queuesOf({ queues }: ImportReport): string {
  const named = queues.slice(0, QUEUES_NAMED).map(({ queue, count }) => `${formatCount(count)} for ${queue}`);
  const more = queues.length - named.length;
  return `${named.join(", ")}${more > 0 ? `, and the rest for ${counted(more, "other queue")}` : ""}.`;
}

function skipsOf({ skipped }: ImportReport): string | null {
  const skips = (Object.keys(SKIPPED_AS) as (keyof typeof skipped)[])
    .filter((why) => skipped[why] > 0)
    .map((why) => `${formatCount(skipped[why])} ${SKIPPED_AS[why]}`);
  return skips.length === 0 ? null : `Left out: ${skips.join(", ")}.`;
}

function ImportProgress({ started, onClose }: { started: Job; onClose: () => void }): ReactElement {
  const job = useLiveQuery(jobQuery(useWorkspace().name, started.id)).data ?? started;
  const isRunning = job.state === "running";
  return (
    <div className={layout.stack}>
      <Notice tone={isRunning ? "waiting" : "good"} isResult>
        <p role="status">
          <b>
            {isRunning
              ? `Importing ${counted(job.total, "message")}.`
              : `${counted(job.moved, "message")} imported.`}
          </b>{" "}
          {isRunning ? "This goes on if you close the dialog." : "Test and replay from Failed messages."}
        </p>
      </Notice>
      {isRunning && <Progress label="Progress of the import" done={job.moved} total={job.total} />}
      <ButtonRow align="end">
        <Button onPress={onClose}>Done</Button>
      </ButtonRow>
    </div>
  );
}

/** What the server gives a request. */
const UPLOAD_TIMEOUT_MS = 300_000;
/** No queue has this name. */
const OWN_QUEUES = ".";
const LIMIT = `${LIMITS.importBytes / MB} MB`;

const schema = z.object({ file: z.instanceof(File).nullable(), toQueue: z.string(), again: z.boolean() });
type Upload = z.output<typeof schema>;

function Preview({ report }: { report: ImportReport }): ReactElement {
  const { failures, importedBefore } = report;
  return (
    <Notice tone={importedBefore ? "warning" : "neutral"}>
      <p>
        <b>{failures === 0 ? "There is nothing to import." : `${counted(failures, "message")} to import:`}</b>{" "}
        {failures > 0 && queuesOf(report)} {skipsOf(report)}{" "}
        {importedBefore && (
          <>
            The same were imported at <Time at={importedBefore} />.
          </>
        )}
      </p>
    </Notice>
  );
}

/** Each change is checked with a dry run, so that the button says what it will do. */
export function ImportForm({ onClose }: { onClose: () => void }): ReactElement {
  const params = { workspace: useWorkspace().name };
  const missingGrant = useMissingGrant("durability:write");
  const queues = useLiveQuery(queuesQuery(params.workspace, { limit: LIMITS.pageItems }));
  const form = useForm(schema, { file: null, toQueue: OWN_QUEUES, again: false });
  const upload = form.values;
  const [report, setReport] = useState<ImportReport | null>(null);
  const latest = useRef(upload);

  const send = useAction(
    async ({ to: { file, toQueue, again }, dryRun }: { to: Upload; dryRun: boolean }) => {
      if (!file || file.size > LIMITS.importBytes) throw new Error(`Choose a file of at most ${LIMIT}.`);
      const query = {
        toQueue: toQueue === OWN_QUEUES ? undefined : toQueue,
        again: `${again}`,
        dryRun: `${dryRun}`,
      } as const;
      const input = { params, query, body: file };
      return request("POST /workspaces/{workspace}/failures/import", input, { timeoutMs: UPLOAD_TIMEOUT_MS });
    },
    // The check of an earlier choice may answer after that of the present one.
    { onDone: (answer, { to }) => (to === latest.current || answer.job) && setReport(answer) },
  );
  const change = (changed: Partial<Upload>): void => {
    const to = { ...upload, ...changed };
    latest.current = to;
    for (const name of schema.keyof().options) form.field(name).onChange(to[name]);
    setReport(null);
    send.run({ to, dryRun: true });
  };

  if (report?.job) return <ImportProgress started={report.job} onClose={onClose} />;
  const isRepeat = Boolean(report?.importedBefore);
  return (
    <div className={layout.stack}>
      <p>
        Takes an export, or a message audit log with bodies, up to {LIMIT}. Its messages become failures, and
        none is delivered until you replay it.
      </p>
      <div className={styles.file}>
        <FileTrigger onSelect={(files) => files?.[0] && change({ file: files[0], again: false })}>
          <Button unavailable={missingGrant}>Choose a file…</Button>
        </FileTrigger>
        <span>{upload.file?.name}</span>
      </div>
      {upload.file && (
        <SelectField
          label="Import into"
          error={queues.error?.message}
          options={[
            { value: OWN_QUEUES, label: "Each message’s own queue" },
            ...(queues.data?.items ?? []).map(({ name }) => ({ value: name, label: name })),
          ]}
          value={upload.toQueue}
          onChange={(toQueue) => change({ toQueue })}
        />
      )}
      <div role="status">
        {report && <Preview report={report} />}
        {!report && send.isBusy && <p className="muted">Checking every line…</p>}
      </div>
      <ErrorNotice error={send.error} />
      {(upload.again || isRepeat || Boolean(report?.skipped.stillFailed)) && (
        <Checkbox
          label="Import them a second time"
          isSelected={upload.again}
          onChange={(again) => change({ again })}
        />
      )}
      {report && report.failures > 0 && (upload.again || !isRepeat) && (
        <ButtonRow align="end">
          <Button
            variant="primary"
            isBusy={send.isBusy}
            onPress={() => form.submit((to) => send.run({ to, dryRun: false }))}
          >
            Import {counted(report.failures, "message")}
          </Button>
        </ButtonRow>
      )}
    </div>
  );
}
