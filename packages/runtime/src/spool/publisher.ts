import { type Published, publicMessageId, Refusal } from "@respool/contracts";
import {
  type At,
  accepted,
  type Confirm,
  type Core,
  type Publication,
  Router,
  validatePublish,
} from "@respool/core";
import type { DirectBus } from "../direct/direct-bus.ts";
import type { Logger } from "../logs/log-writer.ts";
import { PublishLog, type PublishLogHost } from "./publish-log.ts";

interface PublisherHost extends PublishLogHost {
  core: Core;
  logger: Logger;
  maxBodyBytes: number;
}

/** Takes a workspace's messages to the spool, and then to its direct subscribers. */
export class Publisher {
  readonly #host: PublisherHost;
  readonly #workspaceId: number;
  readonly #direct: DirectBus;
  readonly #log: PublishLog;
  /** May be out of date: the spool checks its version inside each append. */
  #router: Promise<Router> | null = null;

  constructor(host: PublisherHost, { id, name }: { id: number; name: string }, direct: DirectBus) {
    this.#host = host;
    this.#workspaceId = id;
    this.#direct = direct;
    this.#log = new PublishLog(host, { name });
  }

  /**
   * Resolves once every message is on disk (G1), or throws and has stored none (G4). A direct message that
   * does not say whether it is deliver-to-one follows its sender's profile.
   */
  async publish(publications: readonly Publication[], sender: string): Promise<Published[]> {
    let confirms: Confirm[];
    try {
      accepted(validatePublish(publications, this.#host.maxBodyBytes));
      for (const publication of publications) {
        if (publication.direct) publication.properties = { ...publication.properties, direct: true };
      }
      const undecided = publications.filter(({ direct, deliverToOne }) => direct && deliverToOne === null);
      if (undecided.length > 0) {
        const { settings } = await this.#host.core.profiles.of(this.#at(), sender);
        for (const publication of undecided) publication.deliverToOne = settings.deliverToOne;
      }
      confirms = await this.#append(publications);
    } catch (error) {
      if (error instanceof Refusal) this.#log.refused(publications, error, sender);
      throw error;
    }
    try {
      this.#log.confirmed(publications, confirms, this.#direct.fanOut(publications, confirms), sender);
    } catch (error) {
      // They are stored, and a publisher that heard otherwise would send them again.
      this.#host.logger.error(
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
    const { core, presence } = this.#host;
    for (;;) {
      this.#router ??= this.#loadRouter();
      const loading = this.#router;
      const router = await loading;
      const { settingsVersion } = router;
      const messages = router.route(publications);
      if (messages instanceof Refusal) {
        if ((await core.workspace.settingsVersion(this.#at())) === settingsVersion) throw messages;
      } else {
        const absentQueueIds = router.subscriberQueuesOf(messages);
        for (const id of absentQueueIds) if (presence.has(id)) absentQueueIds.delete(id);
        const result = await core.spool.append(this.#at(), { settingsVersion, messages, absentQueueIds });
        if (result !== "stale-settings") return result;
      }
      if (this.#router === loading) this.#router = null;
    }
  }

  async #loadRouter(): Promise<Router> {
    try {
      return new Router(await this.#host.core.workspace.routes(this.#at()));
    } catch (error) {
      this.#router = null;
      throw error;
    }
  }

  #at(): At {
    return { workspaceId: this.#workspaceId, now: this.#host.clock.now() };
  }
}
