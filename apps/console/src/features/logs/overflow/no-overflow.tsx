import type { OverflowFilter } from "@respool/contracts";
import { PackageOpen, Search } from "lucide-react";
import type { ReactElement } from "react";
import { urlOf } from "../../../api/endpoint.ts";
import { useCurl } from "../../../api/session.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/states.tsx";

export function NoOverflow({
  filter,
  isLaterPage,
}: {
  filter: OverflowFilter;
  isLaterPage: boolean;
}): ReactElement {
  const { name: workspace, stats, overflow } = useWorkspace();
  const [, setSearch] = useSearchParams("logs");
  const curl = useCurl();
  if (isLaterPage) return <EmptyState title="No message is left on this page" />;
  if (stats.overflow > 0 && (filter.queue ?? filter.why) !== undefined) {
    const showAll = (
      <Button onPress={() => setSearch({ queue: undefined, why: undefined })}>Show all of Overflow</Button>
    );
    return <EmptyState icon={Search} title="No message matches these filters" action={showAll} />;
  }
  if (!overflow.enabled) return <EmptyState icon={PackageOpen} title="Nothing is set aside" />;
  const commands = [
    `Q="${urlOf("GET /workspaces/{workspace}/queues/{name}", { params: { workspace, name: "overflow-trial" } })}"`,
    `${curl} "$Q" -X PUT -d '{"maxMessages":1,"whenFull":"overflow"}'`,
    `for n in 1 2; do ${curl} "$Q/messages" -d $n; done`,
  ];
  return (
    <EmptyState icon={PackageOpen} tone="good" title="Nothing is set aside" command={commands.join("\n")}>
      A message comes here when it would otherwise be dropped, as when its queue is full. To see one, send two
      messages to a queue that holds one:
    </EmptyState>
  );
}
