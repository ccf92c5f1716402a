import { MB, sizeMb } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { useWorkspace } from "../../api/workspace.ts";
import { firmBytes, quotaText } from "../../shared/stats/spool.ts";
import { SpoolHolders } from "../../shared/stats/spool-holders.tsx";
import { type Scale, SIZE } from "../../ui/amount.ts";
import { AmountField } from "../../ui/amount-field.tsx";
import { amount } from "../../ui/field-schemas.ts";
import { formatBytes } from "../../ui/figures.ts";
import { Notice } from "../../ui/notice.tsx";
import { Part } from "../../ui/panel.tsx";
import type { SettingsFormApi } from "../../ui/settings-form.tsx";
import { WorkspaceForm } from "./workspace-form.tsx";

const QUOTA: Scale = { ...SIZE, usualUnit: "GB", empty: { value: null, means: "No quota" } };

export const spoolSchema = z.object({ maxSpoolMb: amount(QUOTA, sizeMb.nullable()) });

export function SpoolForm({ form }: { form: SettingsFormApi<typeof spoolSchema> }): ReactElement {
  const workspace = useWorkspace();
  const quotaMb = form.after.maxSpoolMb;
  const bytes = firmBytes(workspace);
  return (
    <WorkspaceForm
      title="Spool quota"
      subtitle="The spool is every message body that this workspace keeps on disk."
      form={form}
    >
      <AmountField
        label="Quota"
        description="When it is reached, the replay log gives way first, and then publishes are refused. Delivery goes on."
        scale={QUOTA}
        {...form.field("maxSpoolMb")}
      />
      {quotaMb !== null && bytes >= quotaMb * MB && (
        <Notice tone="warning">
          <p>
            <b>This quota leaves no room.</b> Messages already hold {formatBytes(bytes)}. They are kept, but
            publishes are refused until enough of them have gone.
          </p>
        </Notice>
      )}
      <Part title={`In use now: ${quotaText(workspace.stats.bytes, workspace.maxSpoolMb)}`}>
        <SpoolHolders />
      </Part>
    </WorkspaceForm>
  );
}
