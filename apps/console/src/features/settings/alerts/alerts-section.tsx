import type { AlertSettings, Webhook } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import { Bell } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { CauseSnooze } from "../../../shared/cause-snooze.tsx";
import { Template } from "../../../shared/error-template.tsx";
import { alertsQuery } from "../../../shared/queries.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Panel, Part } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import styles from "../settings.module.css";
import { WebhookCard } from "./webhook-card.tsx";
import { WebhookDialog } from "./webhook-dialog.tsx";

function SnoozedCauses({ causes }: { causes: AlertSettings["snoozedCauses"] }): ReactElement {
  const workspace = useWorkspace().name;
  return (
    <Panel title="Snoozed causes" subtitle="No webhook is told of these.">
      {causes.map(({ id, queue, template, until }) => (
        <Part
          key={id}
          title={
            <Link to="/w/$workspace/failed" params={{ workspace }} search={{ cause: id }}>
              In {queue}
            </Link>
          }
        >
          <p>
            <Template text={template} />
          </p>
          <CauseSnooze id={id} until={until} />
        </Part>
      ))}
    </Panel>
  );
}

export function AlertsSection(): ReactElement {
  const reading = useLiveQuery(alertsQuery(useWorkspace().name));
  const unavailable = useMissingGrant("config:write");
  const [editing, setEditing] = useState<{ webhook: Webhook | null } | null>(null);
  const done = (outcome: string): void => {
    setEditing(null);
    announce(outcome);
  };
  return (
    <Loaded reading={reading} what="the alerts">
      {({ webhooks, snoozedCauses }) => (
        <div className={styles.workspaces}>
          <Panel
            title="Alerts"
            subtitle="One alert for each cause, with a link to its card. Payloads are never sent."
          >
            {webhooks.length === 0 && (
              <EmptyState title="Nobody is alerted yet" icon={Bell}>
                Add a Slack incoming webhook, or any URL that takes JSON.
              </EmptyState>
            )}
            <ButtonRow>
              <Button
                variant="primary"
                unavailable={unavailable}
                onPress={() => setEditing({ webhook: null })}
              >
                New webhook
              </Button>
            </ButtonRow>
          </Panel>
          {webhooks.map((webhook) => (
            <WebhookCard
              key={webhook.name}
              webhook={webhook}
              onEdit={() => setEditing({ webhook })}
              onDeleted={done}
            />
          ))}
          {snoozedCauses.length > 0 && <SnoozedCauses causes={snoozedCauses} />}
          {editing && (
            <WebhookDialog webhook={editing.webhook} onDone={done} onClose={() => setEditing(null)} />
          )}
        </div>
      )}
    </Loaded>
  );
}
