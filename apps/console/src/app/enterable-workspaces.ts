import { LIMITS } from "@respool/contracts";
import { type Reading, type ReadingOptions, useApi } from "../api/use-api.ts";

/** The workspaces that this person can read or administer. */
export function useEnterableWorkspaces(
  options?: ReadingOptions,
): Reading<{ name: string; isReadable: boolean }[]> {
  const reading = useApi("GET /workspaces", { query: { limit: LIMITS.pageItems } }, options);
  const data = reading.data?.items
    .filter(({ grants }) => grants.includes("read") || grants.includes("admin"))
    .map(({ name, grants }) => ({ name, isReadable: grants.includes("read") }));
  return { ...reading, data };
}
