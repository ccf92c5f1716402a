import { readApiAhead } from "../../api/use-api.ts";
import type { Address } from "./address.ts";
import { readPageAhead } from "./messages/use-failure-page.ts";

export const FIRST_CAUSES = 8;

interface Arrival {
  params: { workspace: string };
  search: Address;
}

/** Left to the components, each call would wait for the last one's answer to be drawn, which is slow on a phone. */
export async function beginFirstReadings({ params: { workspace }, search }: Arrival): Promise<void> {
  const { queue, cause, ...rest } = search;
  const causes = readApiAhead("GET /workspaces/{workspace}/causes", {
    params: { workspace },
    query: { queue, limit: FIRST_CAUSES, includeOverflow: true },
  });
  if (Object.values(rest).some(Boolean)) return;
  const shown = cause ?? (await causes)?.items[0]?.id;
  if (shown) readPageAhead(workspace, { cause: shown, includeOverflow: true, cursor: undefined });
}
