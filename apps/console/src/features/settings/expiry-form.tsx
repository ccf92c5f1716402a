import { durationMs, type ExpiryPolicy } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { amountText, TIME, timeOr } from "../../ui/amount.ts";
import { AmountField } from "../../ui/amount-field.tsx";
import { amount } from "../../ui/field-schemas.ts";
import { FieldPairs } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Facts, Part } from "../../ui/panel.tsx";
import type { SettingsFormApi } from "../../ui/settings-form.tsx";
import { useAnnounceChange } from "../../ui/use-announce-change.ts";
import { WorkspaceForm } from "./workspace-form.tsx";

const TTL = timeOr("None");

export const expirySchema = z.object({
  expiry: z.object({ defaultTtlMs: amount(TTL, durationMs), ttlCeilingMs: amount(TTL, durationMs) }),
});

const WARNING = "A message without a TTL never expires.";

function lifetimes({ defaultTtlMs, ttlCeilingMs }: ExpiryPolicy): [string, string][] {
  const isCut = ttlCeilingMs > 0 && defaultTtlMs > ttlCeilingMs;
  const ceiling = amountText(ttlCeilingMs, TIME);
  const byDefault = isCut
    ? `${ceiling}, as the ceiling shortens the default`
    : amountText(defaultTtlMs, TIME);
  return [
    ["Without a TTL", defaultTtlMs === 0 ? "For ever" : byDefault],
    [
      "With its own TTL",
      ttlCeilingMs === 0 ? "As long as its sender asks" : `As long as its sender asks, up to ${ceiling}`,
    ],
  ];
}

export function ExpiryForm({ form }: { form: SettingsFormApi<typeof expirySchema> }): ReactElement {
  const { expiry } = form.after;
  const hasOnlyCeiling = expiry.ttlCeilingMs > 0 && expiry.defaultTtlMs === 0;
  useAnnounceChange(hasOnlyCeiling, hasOnlyCeiling ? WARNING : null);
  return (
    <WorkspaceForm
      title="Expiry policy"
      subtitle="A change affects later messages. Those that already wait keep their deadline."
      form={form}
    >
      <FieldPairs>
        <AmountField
          label="Default TTL"
          description="For a message that brings none. A queue’s own default wins."
          scale={TTL}
          {...form.field("expiry.defaultTtlMs")}
        />
        <AmountField
          label="TTL ceiling"
          description="Shortens any longer TTL. A queue’s lower ceiling wins."
          scale={TTL}
          {...form.field("expiry.ttlCeilingMs")}
        />
      </FieldPairs>
      {hasOnlyCeiling && (
        <Notice tone="warning">
          <p>
            <b>{WARNING}</b> A ceiling only shortens a TTL that a message has. Set a default TTL as well, here
            or on each queue.
          </p>
        </Notice>
      )}
      <Part title="How long a message may wait">
        <Facts facts={lifetimes(expiry)} />
      </Part>
    </WorkspaceForm>
  );
}
