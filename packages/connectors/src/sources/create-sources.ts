import type { SourceTest } from "@respool/contracts";
import type {
  DeadLetter,
  Drain,
  DrainListener,
  OriginState,
  SourceConnector,
  SourceSettings,
} from "@respool/core";
import type { Clock } from "@respool/runtime";
import { createSecretMask } from "../http/secret-mask.ts";
import type { AddressGuard } from "../network/address-guard.ts";
import { linkLocalGuard } from "../network/link-local.ts";
import { ActiveMq } from "./activemq/activemq.ts";
import type { SourceBroker, Subscription } from "./broker.ts";
import { Inspections } from "./inspections.ts";
import { RabbitMq } from "./rabbitmq/rabbitmq.ts";
import { SourceOutput } from "./source-output.ts";

const CONNECT_MS = 10_000;
const LEAVE_MS = 3_000;

export function createSources(options: { clock: Clock; allowLinkLocal: boolean }): SourceConnector {
  return sourcesBehind(linkLocalGuard(options), options.clock);
}

export function sourcesBehind(guard: AddressGuard, clock: Clock): SourceConnector {
  const brokerOf = (settings: SourceSettings): SourceBroker =>
    settings.type === "rabbitmq"
      ? new RabbitMq(settings, guard, clock)
      : new ActiveMq(settings, guard, clock);

  const inspections = new Inspections();

  function within<Result>(limitMs: number, { url }: SourceSettings, work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const late = (): void => reject(new Error(`No answer from ${new URL(url).host} after ${limitMs} ms`));
      work.then(resolve, reject).finally(clock.after(limitMs, late));
    });
  }

  function textOf(error: Error, { password }: SourceSettings): string {
    return createSecretMask({ secret: password, headers: {} })(error.message, false);
  }

  async function test(settings: SourceSettings): Promise<SourceTest> {
    const abort = new AbortController();
    try {
      return {
        error: null,
        waiting: await within(CONNECT_MS, settings, brokerOf(settings).testQueue(abort.signal)),
      };
    } catch (error) {
      return { error: textOf(error as Error, settings), waiting: null };
    } finally {
      abort.abort();
    }
  }

  function inspect(settings: SourceSettings, queue: string): Promise<OriginState | null> {
    return inspections.ask(
      settings,
      () => brokerOf(settings).openInspector(),
      (inspector) => within(CONNECT_MS, settings, inspector.inspect(queue)),
    );
  }

  function drain(settings: SourceSettings, listener: DrainListener, window: number): Drain {
    const broker = brokerOf(settings);
    const abort = new AbortController();
    // Letters can arrive in the same read as the answer to the subscription, and so before `opened`.
    const early: DeadLetter[] = [];
    let subscription: Subscription | null = null;
    let ending: Promise<void> | null = null;

    function close(): Promise<void> {
      // Not at once: the library may be in the middle of the event that ended the drain.
      ending ??= within(LEAVE_MS, settings, Promise.resolve().then(subscription?.leave))
        .catch(() => {})
        .then(() => abort.abort());
      return ending;
    }
    function lost(error: Error): void {
      if (ending) return;
      void close();
      listener.ended(textOf(error, settings));
    }
    function letter(one: DeadLetter): void {
      if (ending) return;
      if (!subscription) {
        early.push(one);
        return;
      }
      // A broker takes a second acknowledgement for a breach of the protocol.
      let isSettled = false;
      const acknowledge = (): void => {
        if (!isSettled && !ending) one.acknowledge();
        isSettled = true;
      };
      listener.letter({ ...one, acknowledge });
    }

    async function limit(count: number): Promise<void> {
      await subscribing;
      if (subscription?.limit && !ending)
        await within(CONNECT_MS, settings, subscription.limit(count)).catch(lost);
    }

    const left: DrainListener["left"] = (messages) => void (ending || listener.left(messages));
    const subscribing = within(
      CONNECT_MS,
      settings,
      broker.consume({ window, letter, left, lost }, abort.signal),
    ).then((opened) => {
      if (ending) return;
      subscription = opened;
      listener.opened();
      early.splice(0).forEach(letter);
    }, lost);
    return broker.countsDeliveries ? { close, limit } : { close };
  }

  return {
    validateUrl: (url) => guard.validateUrl(new URL(url)),
    test,
    inspect,
    drain,
    openOutput: (settings, to) =>
      new SourceOutput(brokerOf(settings), { ...to, password: settings.password, clock }),
  };
}
