import type { OriginState, SourceSettings } from "@respool/core";
import type { Inspector } from "./broker.ts";

const IDLE_MS = 2_500;

interface Open {
  inspector: Inspector;
  asking: number;
  idle?: NodeJS.Timeout;
}

/** A watched queue is asked about each second, so the inspections to one broker share a connection. */
export class Inspections {
  readonly #open = new Map<string, Open>();

  async ask(
    settings: SourceSettings,
    connect: () => Inspector,
    inspect: (inspector: Inspector) => Promise<OriginState | null>,
  ): Promise<OriginState | null> {
    const key = JSON.stringify([settings.url, settings.username, settings.password]);
    const open = this.#open.get(key) ?? { inspector: connect(), asking: 0 };
    this.#open.set(key, open);
    const close = (): void => {
      if (this.#open.get(key) === open) this.#open.delete(key);
      open.inspector.close();
    };
    clearTimeout(open.idle);
    open.asking += 1;
    try {
      return await inspect(open.inspector);
    } catch {
      close();
      return null;
    } finally {
      open.asking -= 1;
      // In real time, or a clock that stands still would keep the connection for ever.
      if (open.asking === 0) open.idle = setTimeout(close, IDLE_MS).unref();
    }
  }
}
