import type { ExpiryPolicy } from "@respool/contracts";
import { messagesIn } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { useState } from "react";
import { get } from "react-hook-form";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { AmountField } from "../../../ui/amount-field.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { counted } from "../../../ui/figures.ts";
import { FieldPairs } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Switch } from "../../../ui/toggles.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import { SyntaxHelp } from "../subscriptions/syntax-help.tsx";
import type { QueueForm } from "./queue-form.ts";
import type { Section } from "./sections.ts";
import { SECTIONS, SYNTAX, TYPE } from "./sections.ts";
import type { Setting } from "./setting.ts";
import { valueText } from "./setting.ts";
import styles from "./settings.module.css";

/** Why a setting cannot be changed now. */
function lockOf({ saved, values, defaults }: QueueForm, path: string): string | undefined {
  if (path === "access" && values.type === "topic-endpoint") return "A topic endpoint is always exclusive.";
  const held = "stats" in saved ? messagesIn(saved) : 0;
  // A figure that was typed before the messages came can still be taken back.
  return path === "partitions" && held > 0 && values.partitions.text === defaults.partitions.text
    ? `Changed only while the queue is empty, and it holds ${counted(held, "message")}. Drain or purge it first.`
    : undefined;
}

export function SettingField({ form, setting }: { form: QueueForm; setting: Setting }): ReactElement {
  const { path, label } = setting;
  const lock = lockOf(form, path);
  const cannotHold = useMissingGrant("durability:write");
  const words = { label, description: lock ?? setting.help };
  const field = { ...words, ...form.field(path), ...(lock && { isReadOnly: true }) };
  switch (setting.kind) {
    case "switch": {
      const holds = path === "outgoing" && "name" in form.saved;
      const unavailable = form.unavailable ?? (holds ? cannotHold : undefined);
      return <Switch {...words} {...form.toggle(path)} unavailable={unavailable} />;
    }
    case "amount":
      return <AmountField {...field} scale={setting.scale} />;
    case "choice":
      return <RadioField {...field} options={setting.options} value={lock ? "exclusive" : field.value} />;
    case "text":
      return (
        <TextField {...field} isCode={setting.isCode} autoComplete="off" placeholder={setting.placeholder} />
      );
  }
}

export function SubscriptionFields({ form }: { form: QueueForm }): ReactElement {
  const { subscriptions, type, subscriptionSyntax } = form.values;
  const isSingle = type === "topic-endpoint";
  return (
    <>
      <SettingField form={form} setting={TYPE} />
      <TextField
        label={isSingle ? "Subscription" : "Subscriptions"}
        description={<SyntaxHelp isSingle={isSingle} syntax={subscriptionSyntax} />}
        isCode
        rows={Math.min(Math.max(subscriptions.split("\n").length, isSingle ? 1 : 3), 12)}
        placeholder="None"
        {...form.field("subscriptions")}
      />
      <SettingField form={form} setting={SYNTAX} />
    </>
  );
}

interface FoldProps {
  title: string;
  gist: string;
  /** It opens, as the focus cannot go to a field that is folded away. */
  hasError: boolean;
  defaultOpen?: boolean;
  children: ReactNode;
}

export function Fold({ title, gist, hasError, defaultOpen = false, children }: FoldProps): ReactElement {
  const [isOpen, setIsOpen] = useState(defaultOpen);
  if (hasError && !isOpen) setIsOpen(true);
  return (
    <div className={styles.fold}>
      <Disclosure title={title} summary={gist} isExpanded={isOpen} onExpandedChange={setIsOpen}>
        {children}
      </Disclosure>
    </div>
  );
}

const NEVER_EXPIRES = "A message without a TTL never expires.";

function CeilingWarning({ expiry }: { expiry: ExpiryPolicy }): ReactElement | null {
  const inherited = useWorkspace().expiry;
  const hasCeiling = expiry.ttlCeilingMs > 0 || inherited.ttlCeilingMs > 0;
  const warns = hasCeiling && expiry.defaultTtlMs === 0 && inherited.defaultTtlMs === 0;
  useAnnounceChange(warns, warns ? NEVER_EXPIRES : null);
  if (!warns) return null;
  return (
    <Notice tone="warning">
      <p>
        <b>{NEVER_EXPIRES}</b> {expiry.ttlCeilingMs > 0 ? "The" : "The workspace’s"} ceiling only shortens a
        TTL that a message has. Set a default TTL as well.
      </p>
    </Notice>
  );
}

function SectionFold({ form, section }: { form: QueueForm; section: Section }): ReactElement {
  const { title, settings, gist } = section;
  const preview = form.after.type === "topic-endpoint" ? { ...form.after, access: "exclusive" } : form.after;
  const texts = new Map(settings.map((one) => [one.path, valueText(one, get(preview, one.path))]));
  const hasCeiling = texts.has("expiry.ttlCeilingMs");
  return (
    <Fold
      title={title}
      gist={gist(
        (path) => texts.get(path) ?? "",
        (path) => Boolean(get(preview, path)),
      )}
      hasError={settings.some(({ path }) => form.errorAt(path))}
      defaultOpen={hasCeiling && preview.expiry.ttlCeilingMs > 0 && preview.expiry.defaultTtlMs === 0}
    >
      <FieldPairs>
        {settings.map((setting) => (
          <SettingField key={setting.path} form={form} setting={setting} />
        ))}
      </FieldPairs>
      {hasCeiling && <CeilingWarning expiry={preview.expiry} />}
    </Fold>
  );
}

export function SectionFolds({ form }: { form: QueueForm }): ReactElement[] {
  return SECTIONS.map((section) => <SectionFold key={section.title} form={form} section={section} />);
}
