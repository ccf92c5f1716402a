import { LIMITS } from "@respool/contracts";
import { Download } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { z } from "zod";
import { useAction } from "../api/use-action.ts";
import { Button, ButtonRow } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DownloadLink } from "../ui/download-link.tsx";
import { counted } from "../ui/figures.ts";
import { Form } from "../ui/form.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { TextField } from "../ui/text-field.tsx";
import { useForm } from "../ui/use-form.ts";
import { WhatStays } from "./what-stays.tsx";

interface Props {
  /** As it was when the dialog opened. Only this much is discarded. */
  count: number;
  /** Says which messages, after the warning. */
  which: ReactNode;
  /** They are chosen by a search for a text. */
  isSearch?: boolean;
  isCause?: boolean;
  exportUrl?: string;
  /** Says that more have come since. */
  newer: string | false;
  start: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

export function DiscardAllDialog({
  count,
  which,
  isSearch,
  isCause,
  exportUrl,
  newer,
  start,
  onClose,
  children,
}: Props): ReactElement {
  const discard = useAction(start, { onDone: onClose });

  const mustType = count > LIMITS.discardWithoutConfirming;
  const typed = z.string().refine((text) => !mustType || text.replace(/[\s,]/g, "") === String(count));
  const form = useForm(z.object({ typed }), { typed: "" });
  const unavailable = typed.safeParse(form.values.typed).success ? undefined : "Type the count first.";
  const messages = counted(count, "message");
  const them = count === 1 ? "it" : "them";
  return (
    <Dialog title={`Discard ${messages}?`} onClose={onClose}>
      <Form ref={form.ref} onSubmit={() => form.submit(() => discard.run())}>
        <p>
          This deletes {them} <b>for good</b>, and cannot be undone. {which}
        </p>
        {children}
        <WhatStays {...{ isSearch, isCause }} />
        {exportUrl && (
          <DownloadLink href={exportUrl}>
            <Download aria-hidden />
            Download a copy first
          </DownloadLink>
        )}
        {mustType && (
          <TextField
            label={`Type ${count} to confirm`}
            inputMode="numeric"
            autoComplete="off"
            {...form.field("typed")}
          />
        )}
        <ErrorNotice error={discard.error} />
        <ButtonRow align="end" reasons={[unavailable]}>
          <Button onPress={onClose}>Keep {them}</Button>
          <Button type="submit" variant="destructive" unavailable={unavailable} isBusy={discard.isBusy}>
            Discard {messages}
          </Button>
        </ButtonRow>
        {newer && <Notice>{newer} since you opened this. They will stay.</Notice>}
      </Form>
    </Dialog>
  );
}
