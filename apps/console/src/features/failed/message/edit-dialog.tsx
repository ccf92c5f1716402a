import type { FailureDetail } from "@respool/contracts";
import { type ReactElement, useState } from "react";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { EditForm, useEditForm } from "./edit-form.tsx";
import { useEditBase } from "./use-edit-base.ts";

interface Props {
  failure: FailureDetail;
  isGone: boolean;
  onCancel: () => void;
  onFinish: () => void;
}

export function EditDialog({ failure, isGone, onCancel, onFinish }: Props): ReactElement {
  const { reading, readAgain } = useEditBase(failure);
  const form = useEditForm(failure);
  const [isLeaving, setIsLeaving] = useState(false);
  const [result, setResult] = useState<string | null>(null);

  if (result !== null) {
    return (
      <Dialog key="result" title="Replayed" onClose={onFinish}>
        <Notice tone="good">{result}</Notice>
        <ButtonRow align="end">
          <Button variant="primary" autoFocus onPress={onFinish}>
            Done
          </Button>
        </ButtonRow>
      </Dialog>
    );
  }
  const leave = (): void => (form.values.draft === null ? onCancel() : setIsLeaving(true));
  return (
    <Dialog title="Edit or redirect the message" shape="wide" onClose={leave}>
      <Loaded reading={reading} what="the payload">
        {(base) => (
          <EditForm
            {...{ failure, isGone, base, form }}
            onReadAgain={readAgain}
            onCancel={leave}
            onSent={setResult}
          />
        )}
      </Loaded>
      {isLeaving && (
        <Dialog title="Throw your edit away?" onClose={() => setIsLeaving(false)}>
          <p>It has not been sent, and is kept nowhere else.</p>
          <ButtonRow align="end">
            <Button onPress={() => setIsLeaving(false)}>Keep editing</Button>
            <Button variant="destructive" onPress={onCancel}>
              Throw it away
            </Button>
          </ButtonRow>
        </Dialog>
      )}
    </Dialog>
  );
}
