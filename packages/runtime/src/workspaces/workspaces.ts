import type { Grants, Page, PageQuery, WorkspaceSummary } from "@respool/contracts";
import type { Core, PutOptions, WorkspacePut } from "@respool/core";
import type { Clock } from "../clock.ts";
import type { Workspace } from "./workspace.ts";

export class Workspaces {
  readonly #core: Core;
  readonly #clock: Clock;
  readonly #wire: (id: number, name: string) => Workspace;
  /** Never stale: a workspace is neither renamed nor deleted. */
  readonly #opened = new Map<string, Workspace>();

  constructor({ core, clock }: { core: Core; clock: Clock }, wire: (id: number, name: string) => Workspace) {
    this.#core = core;
    this.#clock = clock;
    this.#wire = wire;
  }

  async open(name: string): Promise<Workspace> {
    const known = this.#opened.get(name);
    if (known) return known;
    const workspaceId = await this.#core.workspaces.idOf(name);
    const workspace = this.#opened.get(name) ?? this.#wire(workspaceId, name);
    this.#opened.set(name, workspace);
    return workspace;
  }

  list(grants: Grants, query: PageQuery): Promise<Page<WorkspaceSummary>> {
    return this.#core.workspaces.list(grants, query);
  }

  put(name: string, input: WorkspacePut, actor: string, options?: PutOptions): Promise<{ created: boolean }> {
    return this.#core.workspaces.put(this.#clock.now(), name, input, actor, options);
  }
}
