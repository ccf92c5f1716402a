import type { SourceInput, SourceTest } from "@respool/contracts";
import type { Core, PutOptions, SourceConnector } from "@respool/core";
import type { InWorkspace } from "../workspaces/in-workspace.ts";

type Operations = InWorkspace<Core["sources"]>;

export interface Sources extends Pick<Operations, "list" | "get" | "delete"> {
  put(name: string, input: SourceInput, actor: string, options?: PutOptions): Promise<{ created: boolean }>;
  test(name: string, input: SourceInput, actor: string): Promise<SourceTest>;
}

export function workspaceSources(sources: Operations, connector: SourceConnector): Sources {
  return {
    ...sources,
    put: (name, input, actor, options) =>
      sources.put(name, input, actor, connector.validateUrl(input.url), options),
    test: async (name, input, actor) =>
      connector.test(await sources.beginTest(name, input, actor, connector.validateUrl(input.url))),
  };
}
