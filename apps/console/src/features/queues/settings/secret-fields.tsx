import type { ReactElement } from "react";
import { Button } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { HeadersField } from "../rows-field.tsx";
import { keptOutput, savedHeaderNames, secretsToRetype } from "./output-values.ts";
import type { QueueForm } from "./queue-form.ts";
import styles from "./settings.module.css";

const SECRETS = {
  password: { label: "Password", description: "It is never shown again.", remove: "output.removePassword" },
  secret: {
    label: "Signing secret",
    description: "Adds a Standard Webhooks signature. It is never shown again.",
    remove: "output.removeSecret",
  },
} as const;

/** A write-only setting: empty keeps what is saved. */
export function SecretField({ form, name }: { form: QueueForm; name: keyof typeof SECRETS }): ReactElement {
  const { label, description, remove } = SECRETS[name];
  const kept = keptOutput(form.saved.output, form.values.output.type);
  const isSet =
    kept?.type === "http" ? kept.hasSecret : kept !== null && "hasPassword" in kept && kept.hasPassword;
  const field = form.field(`output.${name}`);
  const removal = form.toggle(remove);
  const isRemoved = isSet && removal.isSelected;
  const mustRetype = secretsToRetype(form.saved.output, form.values.output).includes(name);
  return (
    <>
      {/* Not a password field: a browser would fill it with the operator's own, and that would be saved. */}
      <TextField
        {...{ label, description }}
        {...field}
        isCode
        autoComplete="off"
        placeholder={!isSet || isRemoved ? "None" : mustRetype ? "Type it again" : "Set. Type to replace it"}
        isReadOnly={field.isReadOnly || isRemoved}
      />
      {isSet && (
        <Checkbox
          label={`Remove the ${label.toLowerCase()}`}
          {...removal}
          onChange={(isOn) => {
            removal.onChange(isOn);
            field.onChange("");
          }}
        />
      )}
    </>
  );
}

function SavedHeader({ form, name }: { form: QueueForm; name: string }): ReactElement {
  const { value: removed, onChange: setRemoved } = form.field("output.removedHeaders");
  const isRemoved = removed.includes(name);
  const action = isRemoved ? "Keep" : "Remove";
  const mustRetype = secretsToRetype(form.saved.output, form.values.output).includes(`headers.${name}`);
  const state = isRemoved ? "goes when you save" : mustRetype ? "must be typed again" : "is set";
  return (
    <div className={styles.savedHeader}>
      <span>
        <code>{name}</code> <span className="muted">{state}</span>
      </span>
      <div className={styles.headerActions}>
        {mustRetype && (
          <Button
            size="small"
            aria-label={`Type again: ${name}`}
            onPress={() => form.set("output.headers", [...form.values.output.headers, { name, value: "" }])}
          >
            Type again
          </Button>
        )}
        <Button
          size="small"
          aria-label={`${action} ${name}`}
          unavailable={form.unavailable}
          onPress={() => setRemoved(isRemoved ? removed.filter((one) => one !== name) : [...removed, name])}
        >
          {action}
        </Button>
      </div>
    </div>
  );
}

export function SecretHeaders({ form }: { form: QueueForm }): ReactElement {
  const names = savedHeaderNames(form.saved.output);
  const replacing = names.length > 0 ? " To change one, add it again." : "";
  return (
    <HeadersField
      help={`Sent with each request. Values are never shown again.${replacing}`}
      {...form.field("output.headers")}
      errorOf={(row) => form.errorAt(`output.headers.${row}`)}
      unavailable={form.unavailable}
      above={names.map((name) => <SavedHeader key={name} form={form} name={name} />)}
    />
  );
}
