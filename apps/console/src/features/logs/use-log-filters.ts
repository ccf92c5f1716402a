import { type SearchOf, useSearchParams } from "../../shared/route.ts";

/** A change of a filter leads to the first page, and leaves no trail for Back. */
export function useLogFilters(): [SearchOf<"logs">, (change: SearchOf<"logs">) => void] {
  const [search, setSearch] = useSearchParams("logs");
  return [search, (change) => setSearch({ ...change, cursor: undefined }, { replace: true })];
}
