import { overflowUsedBytes, workspaceSettings } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { useWorkspace } from "../../api/workspace.ts";
import { OverflowLink } from "../../shared/overflow-link.tsx";
import { quotaText } from "../../shared/stats/spool.ts";
import { DAYS, SIZE } from "../../ui/amount.ts";
import { AmountField } from "../../ui/amount-field.tsx";
import { amount } from "../../ui/field-schemas.ts";
import { counted } from "../../ui/figures.ts";
import { FieldPairs } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Part } from "../../ui/panel.tsx";
import type { SettingsFormApi } from "../../ui/settings-form.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { WorkspaceForm } from "./workspace-form.tsx";

const contract = workspaceSettings.shape.overflow.unwrap().shape;

export const overflowSchema = z.object({
  overflow: z.object({
    enabled: z.boolean(),
    maxSpoolMb: amount(SIZE, contract.maxSpoolMb),
    days: amount(DAYS, contract.days),
  }),
});

export function OverflowForm({ form }: { form: SettingsFormApi<typeof overflowSchema> }): ReactElement {
  const { stats, overflow } = useWorkspace();
  const { enabled, days } = form.after.overflow;
  return (
    <WorkspaceForm
      title="Overflow"
      subtitle="Where messages are set aside that would otherwise be dropped, as when their queue is full."
      form={form}
    >
      <Switch label="Keep such messages in Overflow" {...form.toggle("overflow.enabled")} />
      {!enabled && (
        <Notice tone="warning">
          <p>
            <b>Without Overflow they are dropped for good.</b> Only their count is kept. Failures stay with
            their queue.
          </p>
        </Notice>
      )}
      <FieldPairs>
        <AmountField
          label="Size limit"
          description="When it is reached, a publish that needs Overflow is refused. A direct message is dropped and counted, and so is an absent subscriber’s from 90%."
          scale={SIZE}
          {...form.field("overflow.maxSpoolMb")}
        />
        <AmountField
          label="Keep for"
          description="Older messages are deleted. A failure is kept for its queue’s days instead."
          scale={DAYS}
          {...form.field("overflow.days")}
        />
      </FieldPairs>
      {days < overflow.days && stats.overflow > stats.failedInOverflow && (
        <Notice tone="warning">
          <p>
            <b>This also holds for what is there now.</b> Saving deletes, for good, whatever was set aside
            longer ago, except failures.
          </p>
        </Notice>
      )}
      <Part title="In use now">
        <p>
          <OverflowLink>{counted(stats.overflow, "message")}</OverflowLink>,{" "}
          {quotaText(overflowUsedBytes(stats), overflow.maxSpoolMb)}
        </p>
      </Part>
    </WorkspaceForm>
  );
}
