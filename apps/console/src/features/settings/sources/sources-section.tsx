import type { Source } from "@respool/contracts";
import { Cable } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { sourcesQuery } from "../../../shared/queries.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { EmptyState, Loaded } from "../../../ui/states.tsx";
import styles from "../settings.module.css";
import { SourceCard } from "./source-card.tsx";
import { SourceDialog } from "./source-dialog.tsx";

export function SourcesSection(): ReactElement {
  const reading = useLiveQuery(sourcesQuery(useWorkspace().name));
  const unavailable = useMissingGrant("config:write");
  const [editing, setEditing] = useState<{ source: Source | null } | null>(null);
  const done = (outcome: string): void => {
    setEditing(null);
    announce(outcome);
  };
  return (
    <Loaded reading={reading} what="the sources">
      {({ items }) => (
        <div className={styles.workspaces}>
          <Panel
            title="Sources"
            subtitle="Another broker’s dead letters, grouped by cause in Failed messages and replayed to where they came from."
          >
            {items.length === 0 && (
              <EmptyState title="No source is attached" icon={Cable}>
                Keep your RabbitMQ or ActiveMQ, and attach its dead-letter queue.
              </EmptyState>
            )}
            <ButtonRow>
              <Button
                variant="primary"
                unavailable={unavailable}
                onPress={() => setEditing({ source: null })}
              >
                Attach a source
              </Button>
            </ButtonRow>
          </Panel>
          {items.map((source) => (
            <SourceCard
              key={source.name}
              source={source}
              onEdit={() => setEditing({ source })}
              onDetached={done}
            />
          ))}
          {editing && <SourceDialog source={editing.source} onDone={done} onClose={() => setEditing(null)} />}
        </div>
      )}
    </Loaded>
  );
}
