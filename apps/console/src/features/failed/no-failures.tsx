import { CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import { useCurl } from "../../api/caller.ts";
import { urlOf } from "../../api/endpoint.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { EmptyState } from "../../ui/states.tsx";

export function NoFailures(): ReactElement {
  const curl = useCurl();
  const params = { workspace: useWorkspace().name, name: "trial" };
  const queue = urlOf("PUT /workspaces/{workspace}/queues/{name}", { params });
  const commands = [
    `Q="${queue}"`,
    `${curl} "$Q" -X PUT --json '{"freshnessMs":1}'`,
    `${curl} "$Q/messages" --json '{"hello":1}'`,
  ];
  return (
    <EmptyState icon={CircleCheck} tone="good" title="Nothing needs you here" command={commands.join("\n")}>
      What a queue cannot deliver is kept here, grouped by cause. To see one, let a message go stale:
    </EmptyState>
  );
}
