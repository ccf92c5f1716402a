import type { Queue } from "@respool/contracts";
import type { ApiClient } from "@respool/testing/clients/api-client";
import type { Load } from "./load.ts";

export async function arrange(api: ApiClient): Promise<void> {
  // What a killed process had handed out comes back when its receipt lapses.
  const common = {
    subscriptions: [">"],
    ackTimeoutMs: 3_000,
    retryDelayMs: 1,
    maxRetryDelayMs: 1,
    maxAttempts: 1_000,
  };
  const queues = {
    work: { ...common, maxAttempts: 3, failureRetention: { maxMessages: 1_000_000 } },
    socket: common,
    refilled: common,
    spill: { subscriptions: ["spilled/>"], maxMessages: 50, whenFull: "overflow" as const },
    full: { subscriptions: ["refused/>"], maxMessages: 0 },
  };
  await api.call("putReplayLog");
  for (const [name, body] of Object.entries(queues)) await api.call("putQueue", { params: { name }, body });
}

/** Replays the largest cause, unless a replay still runs. */
export async function replayCause({ server: { api }, ledger }: Load): Promise<void> {
  const { items: jobs } = await api.call("listJobs");
  if (jobs.some(({ type, state }) => type === "cause-replay" && state === "running")) return;
  const [cause] = (await api.call("listCauses", { query: { queue: "work" } })).items;
  if (!cause) return;
  ledger.looks += 1;
  const body = { through: cause.through, stopAfterFailures: 1_000 };
  await api.call("replayCause", { params: { id: cause.id }, body });
}

export async function followLogReplay({ server, ledger }: Load): Promise<Queue["replay"]> {
  const { replay } = await server.api.call("getQueue", { params: { name: "refilled" } });
  if (replay.state === "complete") ledger.logReplayCompleted();
  return replay;
}

/** Replays the whole log, unless a replay still runs. */
export async function replayLog(load: Load): Promise<void> {
  if ((await followLogReplay(load)).job?.state === "running") return;
  const { server, ledger } = load;
  const owed = ledger.lines.slice(ledger.trimmable).filter(({ publish }) => publish === "confirmed");
  ledger.logReplays += 1;
  await server.api.call("startLogReplay", { params: { name: "refilled" }, body: { from: "beginning" } });
  ledger.owed = owed;
}

export async function trim({ server: { api }, ledger }: Load): Promise<void> {
  const { through } = await api.call("previewTrim", { body: { all: true } });
  ledger.trimmable = ledger.lines.length;
  await api.call("trimReplayLog", { body: { all: true, through } });
}
