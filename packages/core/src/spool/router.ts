import type { Refusal } from "@respool/contracts";
import { noSuchQueue } from "../queues/find-queue.ts";
import { SubscriptionTree } from "../topics/subscription-tree.ts";
import type { Routes } from "../workspaces/workspace-record.ts";
import { type Publication, type RoutedPublication, topicOf } from "./message.ts";

/** Finds the queues of each message, by one version of a workspace's settings. */
export class Router {
  readonly settingsVersion: number;
  readonly subscriberQueueIds: ReadonlySet<number>;
  readonly #byName = new Map<string, number>();
  readonly #tree = new SubscriptionTree<number>();

  readonly #logFilter: SubscriptionTree<true> | null;

  constructor({ settingsVersion, queues, subscriberQueueIds, logSubscriptions }: Routes) {
    this.#logFilter =
      logSubscriptions.length === 0 ? null : new SubscriptionTree<true>().add(true, logSubscriptions);
    this.settingsVersion = settingsVersion;
    this.subscriberQueueIds = new Set(subscriberQueueIds);
    for (const { id, name, subscriptions, syntax } of queues) {
      this.#byName.set(name, id);
      this.#tree.add(id, subscriptions, syntax);
    }
  }

  route(publications: readonly Publication[]): RoutedPublication[] | Refusal {
    const routed: RoutedPublication[] = [];
    for (const publication of publications) {
      const { to } = publication;
      const matchesLogFilter = this.#logFilter?.match(topicOf(publication)).has(true) ?? false;
      if ("topic" in to) {
        routed.push({ publication, matchesLogFilter, queueIds: [...this.#tree.match(to.topic).keys()] });
        continue;
      }
      const queueId = this.#byName.get(to.queue);
      if (queueId === undefined) return noSuchQueue(to.queue);
      routed.push({ publication, matchesLogFilter, queueIds: [queueId] });
    }
    return routed;
  }
}
