import { type ListedNode, useNodes } from "../../../shared/nodes.ts";
import { useSearchParams } from "../../../shared/route.ts";
import type { NodeChoice } from "../queries.ts";

export interface ChosenNode extends NodeChoice {
  /** Undefined until the list has come, and when the node in the address has gone. */
  node: ListedNode | undefined;
  absence: "gone" | "silent" | null;
}

/** The node in the address, or else the one that has run longest, whichever node the load balancer picks. */
export function useChosenNode(): ChosenNode {
  const [{ node: wanted }] = useSearchParams("logs");
  const { data, error } = useNodes();
  const nodes = data?.items ?? [];
  const matches = nodes
    .filter(({ id, node }) => wanted === undefined || wanted === id || wanted === node)
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  const node = matches.find(({ state }) => state === "up") ?? matches[0];
  const absence = data && !node ? "gone" : node?.state === "silent" ? "silent" : null;
  return {
    nodes,
    node,
    absence,
    // A single process gets a new id at each start, and there is no other to mistake it for.
    id: data?.store === "postgresql" ? node?.id : undefined,
    canAsk: data ? absence === null : error !== null,
  };
}
