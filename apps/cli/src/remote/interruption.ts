import { setTimeout } from "node:timers/promises";
import { CommandError, EXIT } from "../terminal/exit-codes.ts";

const POLL_MS = 200;

/** Aborts at the first Ctrl-C or SIGTERM, with `words` as the reason. A second one ends the process as usual. */
export function interruption(words: string): AbortSignal {
  const controller = new AbortController();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  const abort = (): void => {
    for (const signal of signals) process.off(signal, abort);
    controller.abort(new CommandError(words, EXIT.interrupted));
  };
  for (const signal of signals) process.on(signal, abort);
  return controller.signal;
}

/** The time between two polls of something that is under way. */
export async function pollDelay(signal: AbortSignal): Promise<void> {
  await setTimeout(POLL_MS, undefined, { signal }).catch(() => signal.throwIfAborted());
}
