import type { LogReplayRequest } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { DateTimeField } from "../../ui/date-time/date-time-field.tsx";
import { RadioField } from "../../ui/radio-field.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { ZoneSwitch } from "../../ui/time.tsx";
import type { FormApi } from "../../ui/use-form.ts";
import styles from "./start-replay.module.css";

const WAYS: Record<LogReplayRequest["from"], string> = {
  beginning: "From the beginning",
  time: "From a date",
  "after-id": "After a message id",
};
const MINUTE_MS = 60_000;

/** Holds what was entered for each way, so that trying another loses nothing. */
export const startingPoint = z.object({
  from: z.enum(["beginning", "time", "after-id"]),
  time: z.string().nullable(),
  id: z.string(),
  deliverStale: z.boolean(),
});
type StartingPoint = z.output<typeof startingPoint>;

export function firstStartingPoint(afterId: string | undefined): StartingPoint {
  const anHourAgo = (Math.floor(Date.now() / MINUTE_MS) - 60) * MINUTE_MS;
  const from = afterId === undefined ? "beginning" : "after-id";
  return { from, time: new Date(anHourAgo).toISOString(), id: afterId ?? "", deliverStale: false };
}

/** Null while the time or the id is missing. */
export function requestOf({ from, time, id, deliverStale }: StartingPoint): LogReplayRequest | null {
  if (from === "time") return time === null ? null : { from, time, deliverStale };
  if (from === "after-id") return id.trim() === "" ? null : { from, id: id.trim(), deliverStale };
  return { from: "beginning", deliverStale };
}

export function StartingPointFields({ form }: { form: FormApi<StartingPoint> }): ReactElement {
  const { from } = form.values;
  return (
    <>
      <RadioField label="Where to start" options={WAYS} {...form.field("from")} />
      {from === "time" && (
        <div className={styles.when}>
          <DateTimeField label="Logged at or after" {...form.field("time")} />
          <ZoneSwitch />
        </div>
      )}
      {from === "after-id" && (
        <TextField
          label="Message id"
          description="The replay begins with the message that was logged after this one."
          isCode
          autoComplete="off"
          {...form.field("id")}
        />
      )}
    </>
  );
}
