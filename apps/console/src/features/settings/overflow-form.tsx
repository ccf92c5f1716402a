import { overflowUsedBytes } from "@respool/contracts";
import type { ReactElement } from "react";
import { useWorkspace } from "../../api/workspace.ts";
import { OverflowLink } from "../../shared/overflow-link.tsx";
import { quotaText } from "../../shared/stats/spool.ts";
import { AmountField } from "../../ui/amount-field.tsx";
import { counted } from "../../ui/figures.ts";
import { FieldPairs } from "../../ui/form-card.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Part } from "../../ui/panel.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { SettingsForm } from "./settings-form.tsx";
import { type DraftState, useEditor } from "./use-editor.ts";

export function OverflowForm({ draftState }: { draftState: DraftState }): ReactElement {
  const { stats, overflow } = useWorkspace();
  const editor = useEditor(draftState);
  const { enabled, days } = editor.after.overflow;
  return (
    <SettingsForm
      title="Overflow"
      subtitle="Where messages are set aside that would otherwise be dropped, as when their queue is full."
      editor={editor}
    >
      <Switch
        label="Keep such messages in Overflow"
        isSelected={enabled}
        onChange={(isOn) => editor.set("overflow.enabled", isOn)}
        unavailable={editor.unavailable}
      />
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
          {...editor.amount("overflow.maxSpoolMb")}
        />
        <AmountField
          label="Keep for"
          description="Older messages are deleted. A failure is kept for its queue’s days instead."
          {...editor.amount("overflow.days")}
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
    </SettingsForm>
  );
}
