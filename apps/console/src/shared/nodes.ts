import type { NodeList } from "@respool/contracts";
import { type QueryResult, useLiveQuery } from "../api/query.ts";
import { nodesQuery } from "./queries.ts";

export type ListedNode = NodeList["items"][number];

/** Nodes come and go while no workspace changes, so where there can be several the list is polled. */
export function useNodes(): QueryResult<NodeList> {
  const isPolled = useLiveQuery(nodesQuery()).data?.store === "postgresql";
  return useLiveQuery(nodesQuery(isPolled ? "poll" : "time"));
}

export function useHasSeveralNodes(): boolean {
  return (useNodes().data?.items.length ?? 0) > 1;
}

function isNamesake({ id, node }: ListedNode, nodes: readonly ListedNode[]): boolean {
  return nodes.some((other) => other.node === node && other.id !== id);
}

/** Nodes on one host have the same name unless they are given their own. */
export function labelOfNode(node: ListedNode, nodes: readonly ListedNode[]): string {
  return isNamesake(node, nodes) ? `${node.node} (process ${node.pid})` : node.node;
}

/** For an address. A name outlasts a restart, and an id does not. */
export function keyOfNode(node: ListedNode, nodes: readonly ListedNode[]): string {
  return isNamesake(node, nodes) ? node.id : node.node;
}

/** Asks each node that is up, and leaves out those that do not answer. With no list, whichever gets the request. */
export async function askNodes<Answer>(
  nodes: readonly string[],
  ask: (node: string | undefined) => Promise<Answer>,
): Promise<[Answer, ...Answer[]]> {
  const results = await Promise.allSettled((nodes.length > 0 ? nodes : [undefined]).map(ask));
  const [first, ...others] = results.flatMap((result) =>
    result.status === "fulfilled" ? [result.value] : [],
  );
  if (first === undefined) throw results.find((result) => result.status === "rejected")?.reason;
  return [first, ...others];
}

/** The ids for `askNodes`: none where there is only one node. */
export function idsToAsk(nodes: readonly ListedNode[] = []): string[] {
  return nodes.length > 1 ? nodes.filter(({ state }) => state === "up").map(({ id }) => id) : [];
}
