import type { Published } from "@respool/contracts";
import { publicMessageId, Refusal } from "@respool/contracts";
import type { Confirm, Publication } from "@respool/core";
import { accepted, Router, validatePublish } from "@respool/core";
import type { Profiles } from "../clients/profiles.ts";
import type { DirectBus } from "../direct/direct-bus.ts";
import type { Workspace, WorkspaceContext } from "../workspaces/workspace.ts";
import { PublishNotes } from "./publish-notes.ts";

export class Publisher {
  readonly #context: WorkspaceContext;
  readonly #direct: DirectBus;
  readonly #profiles: Profiles;
  readonly #consumers: Workspace["consumers"];
  readonly #notes: PublishNotes;
  /** May be out of date: the store checks its version inside each append. */
  #router: Promise<Router> | null = null;

  constructor(
    context: WorkspaceContext,
    { direct, profiles, consumers }: Pick<Workspace, "direct" | "profiles" | "consumers">,
  ) {
    this.#context = context;
    this.#direct = direct;
    this.#profiles = profiles;
    this.#consumers = consumers;
    this.#notes = new PublishNotes(context, consumers);
  }

  /**
   * Resolves once every message is on disk (G1), or throws and has stored none (G4). A direct message that
   * does not say whether it is deliver-to-one follows its sender's profile.
   */
  async publish(publications: readonly Publication[], sender: string): Promise<Published[]> {
    let confirms: Confirm[];
    try {
      accepted(validatePublish(publications, this.#context.maxBodyBytes));
      for (const publication of publications) {
        if (publication.direct) publication.properties = { ...publication.properties, direct: true };
      }
      const undecided = publications.filter(({ direct, deliverToOne }) => direct && deliverToOne === null);
      if (undecided.length > 0) {
        const { settings } = await this.#profiles.of(sender);
        for (const publication of undecided) publication.deliverToOne = settings.deliverToOne;
      }
      confirms = await this.#append(publications);
    } catch (error) {
      if (error instanceof Refusal) this.#notes.refused(publications, error, sender);
      throw error;
    }
    try {
      this.#notes.confirmed(publications, confirms, this.#direct.spread(publications, confirms), sender);
    } catch (error) {
      // They are stored, and a publisher that heard otherwise would send them again.
      this.#context.logger.error(
        { err: error },
        "A publish was stored, but not passed on to subscribers or logs",
      );
    }
    return confirms.map((confirm) => ({ id: publicMessageId(confirm), queues: confirm.queues }));
  }

  async publishOne(publication: Publication, sender: string): Promise<Published> {
    const [published] = await this.publish([publication], sender);
    if (!published) throw new Error("The store confirmed fewer messages than it was given.");
    return published;
  }

  async #append(publications: readonly Publication[]): Promise<Confirm[]> {
    const { store, clock, workspaceId } = this.#context;
    for (;;) {
      this.#router ??= this.#loadRouter();
      const loading = this.#router;
      const router = await loading;
      const { settingsVersion } = router;
      const messages = router.route(publications);
      if (messages instanceof Refusal) {
        if (
          (await this.#context.core.workspace.settingsVersion({
            workspaceId,
            now: this.#context.clock.now(),
          })) === settingsVersion
        )
          throw messages;
      } else {
        const isOfAbsentSubscriber = (id: number): boolean =>
          router.subscriberQueueIds.has(id) && this.#consumers.count(id) === 0;
        const result = await store.spool.append({
          workspaceId,
          settingsVersion,
          messages,
          isOfAbsentSubscriber,
          now: clock.now(),
        });
        if (result !== "stale-settings") return accepted(result);
      }
      if (this.#router === loading) this.#router = null;
    }
  }

  async #loadRouter(): Promise<Router> {
    try {
      const { core, clock, workspaceId } = this.#context;
      return new Router(await core.workspace.routes({ workspaceId, now: clock.now() }));
    } catch (error) {
      this.#router = null;
      throw error;
    }
  }
}
