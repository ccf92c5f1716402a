import { isDeepStrictEqual } from "node:util";
import {
  applyMergePatch,
  type LogSettings,
  type Logs,
  logSettings,
  logSettingsInput,
} from "@respool/contracts";
import type { LogSettingChange } from "@respool/core";
import { parseInput } from "@respool/core";
import { Loop } from "../background/loop.ts";
import type { Context } from "../context.ts";

const POLL_MS = 2_000;

/** The later word wins: a flag beats a change from before the start, and a change since then beats the flag. */
function effectiveSettings(
  changes: readonly LogSettingChange[],
  flags: Partial<LogSettings>,
  startedAt: number,
): LogSettings {
  const standing = changes.filter(({ name, at }) => flags[name] === undefined || at >= startedAt);
  return logSettings.parse({
    ...flags,
    ...Object.fromEntries(standing.map(({ name, value }) => [name, value])),
  });
}

/** Keeps the recorder to the log settings. */
export class LogControl {
  readonly loop: Loop;
  readonly #context: Context;
  readonly #flags: Partial<LogSettings>;

  constructor(context: Context, flags: Partial<LogSettings>) {
    this.#context = context;
    this.#flags = flags;
    this.loop = new Loop({ name: "log settings", unit: "changes" }, context, async (meter) => {
      if (await this.refresh()) meter.done += 1;
      return POLL_MS;
    });
  }

  describe(): Logs {
    const { recorder, nodes } = this.#context;
    const { generalLog, messageAudit } = recorder.writers;
    const status = { generalLog: generalLog.status(), messageAudit: messageAudit.status() };
    return { ...recorder.settings, status, process: nodes.process };
  }

  async patch(patch: object, actor: string): Promise<Logs> {
    const { store, clock, recorder, nodes } = this.#context;
    const next = parseInput(logSettingsInput, applyMergePatch(recorder.settings, patch));
    const given = logSettings.keyof().options.filter((name) => name in patch);
    const changed = Object.fromEntries(given.map((name) => [name, next[name]]));
    // A clock that was set back must not make this look older than the flags.
    const now = Math.max(clock.now(), nodes.startedAt);
    if (given.length > 0) await store.logSettings.save(changed, { actor, now });
    await this.refresh();
    return this.describe();
  }

  /** True if anything has changed. */
  async refresh(): Promise<boolean> {
    const { store, recorder, nodes } = this.#context;
    const settings = effectiveSettings(await store.logSettings.read(), this.#flags, nodes.startedAt);
    const isChanged = !isDeepStrictEqual(settings, recorder.settings);
    recorder.configure(settings);
    return isChanged;
  }
}
