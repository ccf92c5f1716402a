import type { ReactElement } from "react";
import { Button } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { HeaderRows } from "../fields/header-rows.tsx";
import { placeholderOfSet } from "./password-field.tsx";
import styles from "./settings.module.css";
import type { Editor } from "./use-editor.ts";

function SavedHeader({ editor, name }: { editor: Editor; name: string }): ReactElement {
  const { removedHeaders } = editor.draft;
  const isRemoved = removedHeaders.includes(name);
  const action = isRemoved ? "Keep" : "Remove";
  const toggled = isRemoved ? removedHeaders.filter((one) => one !== name) : [...removedHeaders, name];
  const path = `output.headers.${name}`;
  const { newHeaders } = editor.draft;
  const isReplaced = newHeaders.some((row) => row.name.trim().toLowerCase() === name.toLowerCase());
  const mustRetype = path in editor.changes.faults && !isReplaced;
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
            onPress={() =>
              editor.edit("output.headers", { newHeaders: [...newHeaders, { name, value: "" }] })
            }
          >
            Type again
          </Button>
        )}
        <Button
          size="small"
          aria-label={`${action} ${name}`}
          unavailable={editor.unavailable}
          onPress={() => editor.edit("output.headers", { removedHeaders: toggled })}
        >
          {action}
        </Button>
      </div>
    </div>
  );
}

export function SecretFields({ editor }: { editor: Editor }): ReactElement {
  const { saved, draft, submission, unavailable, edit } = editor;
  const { headerNames = [], hasSecret = false } = saved.output?.type === "http" ? saved.output : {};
  const replacing = headerNames.length > 0 ? " To change one, add it again." : "";
  return (
    <>
      <HeaderRows
        help={`Sent with each request. Values are never shown again.${replacing}`}
        rows={draft.newHeaders}
        onChange={(newHeaders) => edit("output.headers", { newHeaders })}
        faultOf={(row) => submission.faults[`output.headers.${row}`]}
        unavailable={unavailable}
      >
        {headerNames.map((name) => (
          <SavedHeader key={name} editor={editor} name={name} />
        ))}
      </HeaderRows>
      {/* Not a password field: a browser would fill it with the operator's own, and that would be saved. */}
      <TextField
        label="Signing secret"
        description="Adds a Standard Webhooks signature. It is never shown again."
        isCode
        autoComplete="off"
        placeholder={hasSecret && !draft.removeSecret ? placeholderOfSet(editor, "output.secret") : "None"}
        isReadOnly={editor.isReadOnly || draft.removeSecret}
        value={draft.secret ?? ""}
        onChange={(secret) => edit("output.secret", { secret })}
        error={submission.faults["output.secret"]}
      />
      {hasSecret && (
        <Checkbox
          label="Remove the signing secret"
          isSelected={draft.removeSecret ?? false}
          onChange={(removeSecret) => edit("output.secret", { removeSecret, secret: "" })}
          unavailable={unavailable}
        />
      )}
    </>
  );
}
