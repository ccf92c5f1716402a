import type { Queue } from "@respool/contracts";
import type { ReactElement } from "react";
import { useState } from "react";
import { useMissingGrant } from "../../../api/workspace.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import styles from "../../../ui/form.module.css";
import { Panel } from "../../../ui/panel.tsx";
import { DeleteDialog } from "../actions/delete-dialog.tsx";
import { heldBy, NOUNS } from "../nouns.ts";
import { EditForm } from "./edit-form.tsx";
import { changesDeadlines, ExpiryOffer } from "./expiry-offer.tsx";
import type { QueueForm } from "./queue-form.ts";
import { SectionFolds, SubscriptionFields } from "./setting-fields.tsx";

function DeleteQueue({ queue }: { queue: Queue }): ReactElement {
  const [asked, setAsked] = useState<Queue | null>(null);
  const unavailable = useMissingGrant("config:write");
  const noun = NOUNS[queue.type];
  return (
    <div className={styles.card}>
      <Panel title={`Delete this ${noun}`} subtitle="Its undelivered messages go with it. Its failures stay.">
        <ButtonRow reasons={[unavailable]}>
          <Button variant="danger" unavailable={unavailable} onPress={() => setAsked(queue)}>
            Delete {noun}…
          </Button>
        </ButtonRow>
      </Panel>
      {asked && <DeleteDialog queues={[asked]} onClose={() => setAsked(null)} />}
    </div>
  );
}

interface Props {
  queue: Queue;
  form: QueueForm;
  /** Whether applying a new expiry is on offer. */
  offerState: [boolean, (isOffered: boolean) => void];
}

export function SettingsTab({ queue, form, offerState: [isOffered, offer] }: Props): ReactElement {
  return (
    <>
      <EditForm
        title="Settings"
        {...{ queue, form }}
        onSaved={(now, before) => changesDeadlines(now, before) && offer(heldBy([now]) > 0)}
        afterSave={<ExpiryOffer {...{ queue, isOffered }} onAnswered={() => offer(false)} />}
      >
        <SubscriptionFields form={form} />
        <SectionFolds form={form} />
      </EditForm>
      <DeleteQueue queue={queue} />
    </>
  );
}
