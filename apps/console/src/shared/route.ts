import {
  type RegisteredRouter,
  type RouteById,
  type RouteComponent,
  type RouteIds,
  useNavigate,
  useSearch,
} from "@tanstack/react-router";
import * as z from "zod/mini";
import type { ApiQuery } from "../api/query.ts";
import { queryClient } from "../api/query-client.ts";

/** A search parameter. Anyone may have edited the URL, so a value that does not fit counts as absent. */
export function param<Value>(
  schema: z.ZodMiniType<Value>,
): z.ZodMiniOptional<z.ZodMiniType<Value | undefined, Value | undefined>> {
  return z.optional(z.catch(z.optional(schema as z.ZodMiniType<Value, Value>), undefined));
}

export const textParam = param(z.string().check(z.minLength(1)));

/** Starts a query without holding up the route. An error is left for the screen's own query to meet and show. */
export function prefetch<Data>(query: ApiQuery<Data>): Promise<Data | undefined> {
  return queryClient.ensureQueryData(query).catch(() => undefined);
}

interface Screen<Schema extends z.ZodMiniType, Params> {
  search: Schema;
  /** Calls `prefetch` for what the screen will ask for first. */
  load: (params: Params, search: z.output<Schema>) => unknown;
  component: RouteComponent;
}

interface ScreenRoute<Schema, Params> {
  validateSearch: Schema;
  loader: (context: { params: Params; location: { search: object } }) => void;
  component: RouteComponent;
}

/** The route options of a screen below `/w/$workspace`. */
export function screenRoute<Schema extends z.ZodMiniType, Params = { workspace: string }>({
  search,
  load,
  component,
}: Screen<Schema, Params>): ScreenRoute<Schema, Params> {
  return {
    validateSearch: search,
    loader: ({ params, location }) => void load(params, search.parse(location.search)),
    component,
  };
}

type RouteTree = RegisteredRouter["routeTree"];
type PathOf<Id> = Id extends `/signed-in/w/$workspace/${infer Path}` ? Path : never;
type ScreenPath = PathOf<RouteIds<RouteTree>>;

export type SearchOf<Path extends ScreenPath> = RouteById<
  RouteTree,
  `/signed-in/w/$workspace/${Path}`
>["types"]["fullSearchSchema"];

interface SetOptions {
  /** Leaves no step in the history. */
  replace?: boolean;
  /** Drops the parameters that the change does not name, as for another tab. */
  reset?: boolean;
}

/** A screen's state, which lives in the URL so that Back, reload and a pasted link work. */
export function useSearchParams<Path extends ScreenPath>(
  path: Path,
): [SearchOf<Path>, (change: SearchOf<Path>, options?: SetOptions) => Promise<void>] {
  const from = `/signed-in/w/$workspace/${path}` as "/signed-in/w/$workspace";
  const search = useSearch({ from });
  const navigate = useNavigate({ from: `/w/$workspace/${path}` as "/w/$workspace" });
  return [
    search as SearchOf<Path>,
    (change, { replace, reset } = {}) =>
      navigate({ search: (now) => Object.assign({}, reset ? {} : now, change), replace, resetScroll: false }),
  ];
}
