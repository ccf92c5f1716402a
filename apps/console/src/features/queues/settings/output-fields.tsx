import type { Output } from "@respool/contracts";
import type { ReactElement } from "react";
import { counted } from "../../../ui/figures.ts";
import { FieldPairs } from "../../../ui/form-card.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { RadioField } from "../../../ui/radio-field.tsx";
import { secretsToRetype } from "./changes.ts";
import { ColumnRows } from "./column-rows.tsx";
import { hasOutput, keptOutput, outputTypeOf, savedHeaderNames, savedValue } from "./draft.ts";
import { Fold } from "./fold.tsx";
import { OUTPUT_FORMS, tuningOf } from "./output-settings.ts";
import { PasswordField } from "./password-field.tsx";
import { SecretFields } from "./secret-fields.tsx";
import { valueAt, valueText } from "./setting.ts";
import { SettingField } from "./setting-field.tsx";
import type { Editor } from "./use-editor.ts";

const WAYS = {
  consumers: "Consumers fetch messages",
  ...Object.fromEntries(Object.entries(OUTPUT_FORMS).map(([type, { label }]) => [type, label])),
};

const SECRET_WORDS: Readonly<Record<string, string>> = {
  secret: "the signing secret",
  password: "the password",
};

function secretsGist({ saved, draft }: Editor): string {
  const kept = savedHeaderNames(saved).filter((name) => !draft.removedHeaders.includes(name));
  const names = [...kept, ...draft.newHeaders.map(({ name }) => name.trim())].filter((name) => name !== "");
  const headers = new Set(names.map((name) => name.toLowerCase())).size;
  const signs =
    !draft.removeSecret && (draft.secret || (saved.output?.type === "http" && saved.output.hasSecret));
  return `${headers > 0 ? counted(headers, "header") : "No headers"}, ${signs ? "signed" : "not signed"}`;
}

function tuningGist({ saved, draft, changes }: Editor): string {
  const [, timeout, concurrency, rate] = tuningOf(outputTypeOf(saved, draft)).map((setting) =>
    valueText(setting, valueAt(changes.patch, setting.path) ?? savedValue(saved, draft, setting.path)),
  );
  const isLimited = rate !== "No limit";
  return `${concurrency} at a time, ${isLimited ? `at most ${rate}, ` : ""}timeout ${timeout}`;
}

export function OutputFields({ editor, isOpen }: { editor: Editor; isOpen?: boolean }): ReactElement {
  const { saved, draft } = editor;
  const pushes = hasOutput(saved, draft);
  const type = outputTypeOf(saved, draft);
  const form = OUTPUT_FORMS[type];
  const tuning = tuningOf(type);
  const retype = secretsToRetype(saved, draft, editor.changes.patch);
  const faulty = Object.keys(editor.submission.faults);
  return (
    <>
      <RadioField
        label="Delivery"
        options={WAYS}
        isReadOnly={editor.isReadOnly}
        value={pushes ? type : "consumers"}
        onChange={(way) =>
          editor.edit(
            "output",
            way === "consumers"
              ? { hasOutput: false }
              : { hasOutput: true, outputType: way as Output["type"] },
          )
        }
      />
      {saved.output && !(pushes && keptOutput(saved, draft)) && (
        <Notice tone="warning">
          <p>
            Saving removes the output {saved.output.name}, with its{" "}
            {saved.output.type === "http" ? "headers and secret" : "settings and any password"}.
          </p>
        </Notice>
      )}
      {pushes && (
        <>
          <SettingField editor={editor} setting={form.address} />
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
              {form.settings.map((setting) => (
                <SettingField key={setting.path} editor={editor} setting={setting} />
              ))}
              {type !== "source" && <PasswordField editor={editor} />}
            </FieldPairs>
          )}
          {type === "postgres" && <ColumnRows editor={editor} />}
          {type === "http" && (
            <Fold
              title="Headers and signature"
              gist={secretsGist(editor)}
              hasFault={faulty.some((path) => /^output\.(headers|secret)/.test(path))}
              defaultOpen={isOpen}
            >
              <SecretFields editor={editor} />
            </Fold>
          )}
          <Fold
            title={`${form.noun}s and outages`}
            gist={tuningGist(editor)}
            hasFault={tuning.some(({ path }) => faulty.includes(path))}
          >
            <FieldPairs>
              {tuning.map((setting) => (
                <SettingField key={setting.path} editor={editor} setting={setting} />
              ))}
            </FieldPairs>
          </Fold>
        </>
      )}
    </>
  );
}
