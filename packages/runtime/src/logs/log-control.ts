import { isDeepStrictEqual } from "node:util";
import {
  applyMergePatch,
  type LogSettings,
  type Logs,
  logSettings,
  logSettingsInput,
} from "@respool/contracts";
import type { Core } from "@respool/core";
import { parseInput } from "@respool/core";
import { Loop, type LoopHost } from "../background/loop.ts";
import type { Nodes } from "../nodes/nodes.ts";
import type { Recorder } from "./recorder.ts";

const POLL_MS = 2_000;

interface Parts extends LoopHost {
  core: Core;
  nodes: Nodes;
  recorder: Recorder;
}

/** Keeps the recorder to the log settings. */
export class LogControl {
  readonly loop: Loop;
  readonly #parts: Parts;
  readonly #flags: Partial<LogSettings>;

  constructor(parts: Parts, flags: Partial<LogSettings>) {
    this.#parts = parts;
    this.#flags = flags;
    this.loop = new Loop({ name: "log settings", unit: "changes" }, parts, async (meter) => {
      if (await this.refresh()) meter.done += 1;
      return POLL_MS;
    });
  }

  describe(): Logs {
    const { recorder, nodes } = this.#parts;
    const { generalLog, messageAudit } = recorder.writers;
    const status = { generalLog: generalLog.status(), messageAudit: messageAudit.status() };
    return { ...recorder.settings, status, process: nodes.process };
  }

  async patch(patch: object, actor: string): Promise<Logs> {
    const { core, clock, recorder, nodes } = this.#parts;
    const next = parseInput(logSettingsInput, applyMergePatch(recorder.settings, patch));
    const given = logSettings.keyof().options.filter((name) => name in patch);
    const changed = Object.fromEntries(given.map((name) => [name, next[name]]));
    // A clock that was set back must not make this look older than the flags.
    const now = Math.max(clock.now(), nodes.startedAt);
    if (given.length > 0) await core.logs.changeSettings(now, changed, actor);
    await this.refresh();
    return this.describe();
  }

  /** True if anything has changed. */
  async refresh(): Promise<boolean> {
    const { core, recorder, nodes } = this.#parts;
    const settings = await core.logs.settings(this.#flags, nodes.startedAt);
    const isChanged = !isDeepStrictEqual(settings, recorder.settings);
    recorder.configure(settings);
    return isChanged;
  }
}
