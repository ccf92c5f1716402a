import type { Grants, Page, PageQuery, WorkspaceSummary } from "@respool/contracts";
import type { PutOptions, WorkspacePut } from "@respool/core";
import type { ChangeFeed } from "./change-feed.ts";
import type { Context } from "../context.ts";
import { Workspace } from "./workspace.ts";

export class Workspaces {
  readonly #context: Context;
  readonly #changes: ChangeFeed;
  /** Never stale: a workspace is neither renamed nor deleted. */
  readonly #opened = new Map<string, Workspace>();

  constructor(context: Context, changes: ChangeFeed) {
    this.#context = context;
    this.#changes = changes;
  }

  async open(name: string): Promise<Workspace> {
    const known = this.#opened.get(name);
    if (known) return known;
    const workspaceId = await this.#context.core.workspaces.idOf(name);
    const workspace =
      this.#opened.get(name) ??
      new Workspace({ ...this.#context, workspaceId, workspaceName: name }, this.#changes);
    this.#opened.set(name, workspace);
    return workspace;
  }

  list(grants: Grants, query: PageQuery): Promise<Page<WorkspaceSummary>> {
    return this.#context.core.workspaces.list(grants, query);
  }

  put(name: string, input: WorkspacePut, actor: string, options?: PutOptions): Promise<{ created: boolean }> {
    return this.#context.core.workspaces.put(this.#context.clock.now(), name, input, actor, options);
  }
}
