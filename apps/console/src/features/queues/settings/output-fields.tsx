import type { Output } from "@respool/contracts";
import type { ReactElement } from "react";
import { get } from "react-hook-form";
import { counted } from "../../../ui/figures.ts";
import { FieldPairs } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { ColumnRows } from "./column-rows.tsx";
import { OUTPUT_FORMS, tuningOf } from "./output-settings.ts";
import type { OutputValues } from "./output-values.ts";
import { savedHeaderNames, secretsToRetype, withType } from "./output-values.ts";
import type { QueueForm } from "./queue-form.ts";
import { SecretField, SecretHeaders } from "./secret-fields.tsx";
import type { Setting } from "./setting.ts";
import { valueText } from "./setting.ts";
import { Fold, SettingField } from "./setting-fields.tsx";
import styles from "./settings.module.css";

const WAYS = {
  consumers: "Consumers fetch messages",
  ...Object.fromEntries(Object.entries(OUTPUT_FORMS).map(([type, { label }]) => [type, label])),
};

const SECRET_WORDS: Readonly<Record<string, string>> = {
  secret: "the signing secret",
  password: "the password",
};

function secretsGist({ saved: { output: saved }, values: { output: typed } }: QueueForm): string {
  const kept = savedHeaderNames(saved).filter((name) => !typed.removedHeaders.includes(name));
  const names = [...kept, ...typed.headers.map(({ name }) => name.trim())].filter((name) => name !== "");
  const headers = new Set(names.map((name) => name.toLowerCase())).size;
  const signs = !typed.removeSecret && (typed.secret || (saved?.type === "http" && saved.hasSecret));
  return `${headers > 0 ? counted(headers, "header") : "No headers"}, ${signs ? "signed" : "not signed"}`;
}

function tuningGist({ after }: QueueForm, tuning: readonly Setting[]): string {
  const [, timeout, concurrency, rate] = tuning.map((setting) =>
    valueText(setting, get(after, setting.path)),
  );
  const isLimited = rate !== "No limit";
  return `${concurrency} at a time, ${isLimited ? `at most ${rate}, ` : ""}timeout ${timeout}`;
}

interface Props {
  form: QueueForm;
  /** Whether the headers start unfolded. */
  isOpen?: boolean;
}

function DestinationFields({ form, isOpen, type }: Props & { type: Output["type"] }): ReactElement {
  const { address, settings, noun } = OUTPUT_FORMS[type];
  const tuning = tuningOf(type);
  const retype = secretsToRetype(form.saved.output, form.values.output);
  const secretFields = ["secret", ...retype, ...form.values.output.headers.map((_, row) => `headers.${row}`)];
  return (
    <>
      <SettingField form={form} setting={address} />
      {retype.length > 0 && (
        <Notice tone="warning">
          <p>
            <b>Secrets stay with their address.</b> To save this URL, type again or remove:{" "}
            {retype
              .map((field) => SECRET_WORDS[field] ?? field.replace(/^headers\./, "the header "))
              .join(", ")}
            .
          </p>
        </Notice>
      )}
      {type !== "http" && (
        <FieldPairs>
          {settings.map((setting) => (
            <SettingField key={setting.path} form={form} setting={setting} />
          ))}
          {type !== "source" && (
            <div className={styles.password}>
              <SecretField form={form} name="password" />
            </div>
          )}
        </FieldPairs>
      )}
      {type === "postgres" && <ColumnRows form={form} />}
      {type === "http" && (
        <Fold
          title="Headers and signature"
          gist={secretsGist(form)}
          hasError={secretFields.some((field) => form.errorAt(`output.${field}`))}
          defaultOpen={isOpen}
        >
          <SecretHeaders form={form} />
          <SecretField form={form} name="secret" />
        </Fold>
      )}
      <Fold
        title={`${noun}s and outages`}
        gist={tuningGist(form, tuning)}
        hasError={tuning.some(({ path }) => form.errorAt(path))}
      >
        <FieldPairs>
          {tuning.map((setting) => (
            <SettingField key={setting.path} form={form} setting={setting} />
          ))}
        </FieldPairs>
      </Fold>
    </>
  );
}

export function OutputFields({ form, isOpen }: Props): ReactElement {
  const saved = form.saved.output;
  const typed = form.values.output;
  const changeType = (type: OutputValues["type"]): void => form.set("output", withType(saved, typed, type));
  return (
    <>
      <RadioField label="Delivery" options={WAYS} {...form.field("output.type")} onChange={changeType} />
      {saved && saved.type !== typed.type && (
        <Notice tone="warning">
          <p>
            Saving removes the output {saved.name}, with its{" "}
            {saved.type === "http" ? "headers and secret" : "settings and any password"}.
          </p>
        </Notice>
      )}
      {typed.type !== "consumers" && <DestinationFields {...{ form, isOpen }} type={typed.type} />}
    </>
  );
}
