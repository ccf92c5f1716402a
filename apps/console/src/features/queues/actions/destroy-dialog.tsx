import { LIMITS, type Queue } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { z } from "zod";
import type { Action } from "../../../api/use-action.ts";
import { WhatStays } from "../../../shared/what-stays.tsx";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { counted } from "../../../ui/figures.ts";
import { Form } from "../../../ui/form.tsx";
import { ErrorNotice } from "../../../ui/notice.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { heldBy, NOUNS, nameOfAll } from "../nouns.ts";
import styles from "./actions.module.css";

interface Props {
  verb: "Purge" | "Delete";
  /** As they were when the dialog opened. */
  queues: readonly Queue[];
  confirmLabel: string;
  action: Action<void>;
  onClose: () => void;
  children: ReactNode;
}

function proofOf(queues: readonly Queue[]): { text: string; error: string } {
  const [only] = queues;
  return only && queues.length === 1
    ? { text: only.name.trim(), error: `That is not the ${NOUNS[only.type]}’s name.` }
    : { text: String(heldBy(queues)), error: "That is not the number of messages." };
}

/** Asks before messages are deleted for good. Over 100, something has to be typed. */
export function DestroyDialog({
  verb,
  queues,
  confirmLabel,
  action,
  onClose,
  children,
}: Props): ReactElement {
  const proof = heldBy(queues) > LIMITS.discardWithoutConfirming ? proofOf(queues) : null;
  const typed = z.string().refine((text) => !proof || text.trim() === proof.text, proof?.error);
  const form = useForm(z.object({ typed }), { typed: "" });
  const submit = (): void => {
    if (!typed.safeParse(form.values.typed).success) announce(`Nothing was done: type ${proof?.text} first.`);
    form.submit(() => action.run());
  };

  return (
    <Dialog title={`${verb} ${nameOfAll(queues)}?`} onClose={onClose}>
      <Form ref={form.ref} onSubmit={submit}>
        {children}
        {queues.length > 1 && (
          <ul className={styles.queues} aria-label="Queues">
            {queues.map((queue) => (
              <li key={queue.name}>
                {queue.name} <span>{counted(heldBy([queue]), "message")}</span>
              </li>
            ))}
          </ul>
        )}
        {heldBy(queues) > 0 && <WhatStays />}
        {proof && (
          <TextField label={`Type ${proof.text} to confirm`} autoComplete="off" {...form.field("typed")} />
        )}
        <ErrorNotice error={action.error} />
        <ButtonRow align="end">
          <Button onPress={onClose}>
            {verb === "Delete" && queues.length === 1 ? "Keep it" : "Keep them"}
          </Button>
          <Button type="submit" variant="destructive" isBusy={action.isBusy}>
            {confirmLabel}
          </Button>
        </ButtonRow>
      </Form>
    </Dialog>
  );
}
