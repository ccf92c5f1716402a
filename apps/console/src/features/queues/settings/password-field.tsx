import type { ReactElement } from "react";
import { TextField } from "../../../ui/text-field.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";
import { keptOutput } from "./draft.ts";
import styles from "./settings.module.css";
import type { Editor } from "./use-editor.ts";

export function placeholderOfSet({ changes }: Editor, path: string): string {
  return path in changes.faults ? "Type it again" : "Set. Type to replace it";
}

export function PasswordField({ editor }: { editor: Editor }): ReactElement {
  const { saved, draft, edit } = editor;
  const output = keptOutput(saved, draft);
  const isSet = output !== null && "hasPassword" in output && output.hasPassword;
  const isRemoved = isSet && draft.removePassword === true;
  return (
    <div className={styles.password}>
      {/* Not a password field: a browser would fill it with the operator's own, and that would be saved. */}
      <TextField
        label="Password"
        description="It is never shown again."
        isCode
        autoComplete="off"
        placeholder={isSet && !isRemoved ? placeholderOfSet(editor, "output.password") : "None"}
        isReadOnly={editor.isReadOnly || isRemoved}
        value={draft.password ?? ""}
        onChange={(password) => edit("output.password", { password, removePassword: false })}
        error={editor.submission.faults["output.password"]}
      />
      {isSet && (
        <Checkbox
          label="Remove the password"
          isSelected={isRemoved}
          onChange={(removePassword) => edit("output.password", { removePassword, password: "" })}
          unavailable={editor.unavailable}
        />
      )}
    </div>
  );
}
