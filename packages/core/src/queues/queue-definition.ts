import { isDeepStrictEqual } from "node:util";
import {
  type AuditEntry,
  applyMergePatch,
  defaultOutputName,
  type GivenSecrets,
  MOVED_SECRET,
  movedSecrets,
  type OutputInput,
  type QueueInput,
  queueInput,
  Refusal,
  retentionOf,
} from "@respool/contracts";
import type { OutputSettings } from "../delivery/output.ts";
import { parseInput } from "../parse-input.ts";
import type { QueueDefinition } from "./queue-record.ts";

/** `given` is for an output of the same type. */
function refuseMovedSecrets(
  saved: OutputSettings,
  given: GivenSecrets,
  headersAre: "merged" | "replaced",
): void {
  if (saved.type === "source") return;
  const has =
    saved.type === "http"
      ? { headerNames: Object.keys(saved.headers), hasSecret: saved.secret !== null }
      : { hasPassword: saved.password !== null };
  const fields = movedSecrets({ url: saved.url, ...has }, given, headersAre).map(
    (field) => `output.${field}`,
  );
  if (fields.length === 0) return;
  throw new Refusal(
    "invalid",
    `${fields.join(" and ")} ${MOVED_SECRET}.`,
    fields.map((field) => ({ field, detail: MOVED_SECRET })),
  );
}

function outputFrom(input: OutputInput, current: OutputSettings | null): OutputSettings {
  // A default name that is read and sent back must go on following the destination.
  const defaultNames = [input, current?.name === null ? current : input].map(defaultOutputName);
  const name = input.name && !defaultNames.includes(input.name) ? input.name : null;
  if (input.type === "source") {
    const { down: _down, slowed: _slowed, ...visible } = input;
    return { ...visible, name };
  }
  // Secrets are kept only within a type.
  if (current?.type === input.type) refuseMovedSecrets(current, input, "replaced");
  if (input.type === "http") {
    const kept = current?.type === input.type ? current : null;
    const {
      headers = kept?.headers,
      secret = kept?.secret,
      headerNames: _names,
      hasSecret: _has,
      down: _down,
      slowed: _slowed,
      ...visible
    } = input;
    return { ...visible, name, headers: headers ?? {}, secret: secret ?? null };
  }
  const kept = current?.type === input.type ? current : null;
  const { password = kept?.password, hasPassword: _has, down: _down, slowed: _slowed, ...visible } = input;
  return { ...visible, name, password: password ?? null };
}

/** Secrets that the input omits are kept from `current`. */
export function definitionFrom(input: QueueInput, current: QueueDefinition | null): QueueDefinition {
  const {
    subscriptions,
    output,
    name: _name,
    stats: _stats,
    totals: _totals,
    replay: _replay,
    through: _through,
    ...settings
  } = input;
  return {
    subscriptions: [...new Set(subscriptions)],
    config: {
      ...settings,
      failureRetention: retentionOf(input),
      output: output && outputFrom(output, current?.config.output ?? null),
    },
  };
}

export function patchedDefinition(current: QueueDefinition, patch: unknown): QueueDefinition {
  const saved = { ...current.config, subscriptions: current.subscriptions };
  const { output } = (applyMergePatch(saved, patch) ?? {}) as { output?: { type?: unknown } };
  // An output of another type starts afresh: the settings and secrets of the last would not fit it.
  const isOtherType = output?.type !== undefined && output.type !== saved.output?.type;
  const merged = applyMergePatch(isOtherType ? { ...saved, output: null } : saved, patch);
  // The merge has kept the secrets already, so one that is absent now was cleared.
  const next = definitionFrom(parseInput(queueInput, merged), null);
  if (saved.output && saved.output.type === next.config.output?.type)
    refuseMovedSecrets(saved.output, (patch as { output?: GivenSecrets }).output ?? {}, "merged");
  return next;
}

/** What the audit trail says of a save. Nothing, when it changed nothing. */
export function queueActions(before: QueueDefinition | null, after: QueueDefinition): AuditEntry["action"][] {
  if (!before) return ["queue.create"];
  const { outgoing } = after.config;
  const actions: AuditEntry["action"][] = [];
  if (!isDeepStrictEqual({ ...before, config: { ...before.config, outgoing } }, after))
    actions.push("queue.change");
  if (before.config.outgoing !== outgoing) actions.push(outgoing ? "queue.release" : "queue.hold");
  return actions;
}
