import type { Job, Page, PageQuery } from "@respool/contracts";
import type { JobDetail } from "@respool/core";
import { accepted, jobView, notFound, readCursor, storedId, toPage } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

export class Jobs {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async list({ cursor, limit }: PageQuery): Promise<Page<Job>> {
    const { store, workspaceId } = this.#context;
    const jobs = await store.jobs.list(workspaceId, readCursor(cursor, 1)?.[0] ?? null, limit + 1);
    return toPage(jobs, limit, ({ id }) => [id], jobView);
  }

  async get(id: string): Promise<Job> {
    return jobView(await this.#find(id));
  }

  async cancel(id: string, actor: string): Promise<Job> {
    const { store, clock } = this.#context;
    const job = await this.#find(id);
    return jobView(accepted(await store.jobs.cancel(job.id, { actor, now: clock.now() })));
  }

  async #find(id: string): Promise<JobDetail> {
    const job = await this.#context.store.jobs.find(this.#context.workspaceId, storedId("job", id));
    if (!job) throw notFound("job", id);
    return job;
  }
}
