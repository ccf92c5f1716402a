import {
  EVERY_WORKSPACE,
  type Grants,
  grantsOn,
  type Page,
  type PageQuery,
  Refusal,
  type WorkspaceInput,
  type WorkspaceSummary,
  workspaceName,
} from "@respool/contracts";
import { nameCursor, notFound, parseInput, readNameCursor, settingsFrom, toPage } from "@respool/core";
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
    const [record] = await this.#context.store.workspaces.list({ names: [name], after: "", limit: 1 });
    if (!record) throw notFound("workspace", name, "An administrator can create it.");
    const workspace =
      this.#opened.get(name) ??
      new Workspace({ ...this.#context, workspaceId: record.id, workspaceName: name }, this.#changes);
    this.#opened.set(name, workspace);
    return workspace;
  }

  async list(grants: Grants, { limit, cursor }: PageQuery): Promise<Page<WorkspaceSummary>> {
    const names = EVERY_WORKSPACE in grants ? null : Object.keys(grants);
    const query = { names, after: readNameCursor(cursor), limit: limit + 1 };
    const records = await this.#context.store.workspaces.list(query);
    return toPage(records, limit, nameCursor, ({ name }) => ({ name, grants: grantsOn(grants, name) }));
  }

  /** An omitted `paused` is kept, so that a set-up script cannot end an emergency pause unawares. */
  async put(
    name: string,
    input: Omit<WorkspaceInput, "paused"> & { paused?: boolean },
    actor: string,
    { onlyIfNew = false } = {},
  ): Promise<{ created: boolean }> {
    const { store, clock } = this.#context;
    return store.workspaces.save(
      parseInput(workspaceName, name, "workspace"),
      (current) => {
        if (current && onlyIfNew) {
          throw new Refusal(
            "already-exists",
            `A workspace ${JSON.stringify(name)} exists already. Choose another name.`,
          );
        }
        return settingsFrom({ ...input, paused: input.paused ?? current?.paused ?? false });
      },
      { actor, now: clock.now() },
    );
  }
}
