import type { AuditEntry, AuditQuery, Page } from "@respool/contracts";
import { request } from "../../../api/request.ts";
import { type Reading, useReading } from "../../../api/use-api.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { boundIn } from "../../../shared/address-time.ts";
import { useLogsAddress } from "../address.ts";

const PAGE_SIZE = 50;

type AuditFilter = Omit<AuditQuery, "limit">;

/** `filter` is what the page answers, which differs from the address while the next one loads. */
export type AuditPage = Page<AuditEntry> & { filter: AuditFilter; isNarrowed: boolean };

export function useAudit(): Reading<AuditPage> {
  const [{ actor, action, q, from, before, cursor }] = useLogsAddress();
  const narrowing = { actor, action, target: q, from: boundIn(from), before: boundIn(before) };
  const filter = { ...narrowing, cursor };
  const input = { params: { workspace: useWorkspace().name }, query: { ...filter, limit: PAGE_SIZE } };
  const read = async (signal: AbortSignal): Promise<AuditPage> => ({
    ...(await request("GET /workspaces/{workspace}/audit", input, { signal })),
    filter,
    isNarrowed: Object.values(narrowing).some(Boolean),
  });
  return useReading(["audit", input], read, { keepPrevious: true });
}
