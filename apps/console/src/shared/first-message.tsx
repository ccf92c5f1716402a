import { Sprout } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../api/caller.ts";
import { urlOf } from "../api/endpoint.ts";
import { useWorkspace } from "../api/workspace.ts";
import { EmptyState } from "../ui/states.tsx";

/** For a workspace to which nothing has ever been published. */
export function FirstMessage({ action }: { action?: ReactElement }): ReactElement {
  const curl = useCurl();
  const address = urlOf("GET /workspaces/{workspace}", { params: { workspace: useWorkspace().name } });
  const commands = [
    `W="${address}"`,
    `${curl} "$W/queues/trial" -X PUT`,
    `${curl} "$W/queues/trial/messages" -d hello`,
  ];
  return (
    <EmptyState
      icon={Sprout}
      title="Ready for the first message"
      command={commands.join("\n")}
      action={action}
    >
      A queue keeps each message until it is delivered. Make one, and publish to it:
    </EmptyState>
  );
}
