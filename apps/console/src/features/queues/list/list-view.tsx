import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import type { QueueType } from "../nouns.ts";
import type { ListView } from "../queries.ts";
import { listViewOf } from "../queries.ts";

export function tabOf(type: QueueType): "topic-endpoints" | undefined {
  return type === "topic-endpoint" ? "topic-endpoints" : undefined;
}

export type SetListView = (change: Partial<ListView>, options?: { replace: boolean }) => void;

/** Any change but that of the cursor leads to the first page. */
export function useListView(): [ListView, SetListView] {
  const [search, setSearch] = useSearchParams("queues");
  const view = listViewOf(search);
  const setView: SetListView = (change, options) => {
    const { type, sort, order, q, cursor } = { ...view, cursor: undefined, ...change };
    const sorting = sort === "name" && order === "asc" ? {} : { sort, order };
    void setSearch({ tab: tabOf(type), q, ...sorting, cursor }, { reset: true, ...options });
  };
  return [view, setView];
}

export function ListLink({
  type = "queue",
  children,
}: {
  type?: QueueType;
  children?: string;
}): ReactElement {
  const workspace = useWorkspace().name;
  return (
    <Link
      to="/w/$workspace/queues"
      params={{ workspace }}
      search={{ tab: tabOf(type) }}
      activeOptions={{ exact: true }}
    >
      {children ?? (type === "queue" ? "Queues" : "Topic Endpoints")}
    </Link>
  );
}
