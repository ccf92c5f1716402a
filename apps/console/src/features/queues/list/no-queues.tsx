import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../../../api/caller.ts";
import { urlOf } from "../../../api/endpoint.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { NOUNS } from "../nouns.ts";
import { useListView } from "./list-view.tsx";

const FIRST = {
  queue: {
    name: "orders",
    settings: { subscriptions: ["orders/>"] },
    purpose: "It keeps messages until they are delivered.",
  },
  "topic-endpoint": {
    name: "order-feed",
    settings: { type: "topic-endpoint", subscriptions: ["orders/>"] },
    purpose: "It keeps the messages of one subscription for one consumer.",
  },
};

export function NoQueues(): ReactElement {
  const [{ type, q, cursor }, setView] = useListView();
  const { name, settings, purpose } = FIRST[type];
  const params = { workspace: useWorkspace().name, name };
  const curl = useCurl();
  const noun = NOUNS[type];
  if (q !== undefined || cursor !== undefined) {
    return (
      <EmptyState
        icon={SearchX}
        title={cursor === undefined ? `No ${noun}’s name contains “${q}”` : `No more ${noun}s`}
        action={<Button onPress={() => setView({ q: undefined })}>Show all {noun}s</Button>}
      />
    );
  }
  const url = urlOf("PUT /workspaces/{workspace}/queues/{name}", { params }).replaceAll("'", "%27");
  return (
    <EmptyState
      title={`Create the first ${noun}`}
      command={`${curl} -X PUT --json '${JSON.stringify(settings)}' '${url}'`}
    >
      {purpose} Use New {noun}, or a shell:
    </EmptyState>
  );
}
