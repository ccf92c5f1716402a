import {
  type ClientProfile,
  clientProfileInput,
  type Queue,
  queueInput,
  type ReplayLog,
  replayLogInput,
  type Source,
  sourceInput,
  type Webhook,
  type Workspace,
  webhookInput,
  workspaceInput,
} from "@respool/contracts";
import type { z } from "zod";

interface KindRules {
  schema: z.ZodType;
  /** As the manual calls it. */
  noun: string;
  /** Its key in a workspace. */
  key: string;
  /** False if a workspace has at most one. */
  isNamed: boolean;
  /** What an operator turns off in an incident. Left out of the file, each stays as it is. */
  switches: readonly string[];
}

/** What a file can declare, in the order in which it is saved: a queue's output may need a source. */
export const KINDS = {
  workspace: { schema: workspaceInput, noun: "workspace", key: "", isNamed: false, switches: ["paused"] },
  "replay-log": {
    schema: replayLogInput,
    noun: "replay log",
    key: "replayLog",
    isNamed: false,
    switches: ["incoming", "outgoing"],
  },
  source: { schema: sourceInput, noun: "source", key: "sources", isNamed: true, switches: ["draining"] },
  queue: {
    schema: queueInput,
    noun: "queue",
    key: "queues",
    isNamed: true,
    switches: ["incoming", "outgoing"],
  },
  webhook: { schema: webhookInput, noun: "webhook", key: "webhooks", isNamed: true, switches: ["wording"] },
  "client-profile": {
    schema: clientProfileInput,
    noun: "client profile",
    key: "clientProfiles",
    isNamed: true,
    switches: [],
  },
} as const satisfies Record<string, KindRules>;

export type Kind = keyof typeof KINDS;
export const KIND_ORDER = Object.keys(KINDS) as Kind[];

interface Views {
  workspace: Omit<Workspace, "grants">;
  "replay-log": ReplayLog;
  source: Source;
  queue: Queue;
  webhook: Webhook;
  "client-profile": ClientProfile;
}

export interface Address<K extends Kind = Kind> {
  workspace: string;
  kind: K;
  /** Empty for a kind that has no names. */
  name: string;
}

/** One thing as it should be. */
export type Wanted = { [K in Kind]: Address<K> & { input: z.output<(typeof KINDS)[K]["schema"]> } }[Kind];

/** One thing as the server has it. */
export type Present = { [K in Kind]: Address<K> & { view: Views[K] } }[Kind];

export function idOf({ workspace, kind, name }: Address): string {
  return JSON.stringify([workspace, kind, name]);
}

export function titleOf({ workspace, kind, name }: Address): string {
  const { noun, isNamed } = KINDS[kind];
  if (kind === "workspace") return `${noun} ${JSON.stringify(workspace)}`;
  return isNamed ? `${noun} ${JSON.stringify(name)}` : noun;
}

/** The queue of an MQTT session, of a durable subscription, or of a source's origin. It comes and goes with those. */
export function isMadeByBroker({ kind, name, view }: Present): boolean {
  if (kind !== "queue") return false;
  const { type, subscriptionSyntax, output } = view;
  if (output?.type === "source") return name.startsWith(`${output.source}/`);
  if (type === "topic-endpoint") return /^stomp:[^:]*:/.test(name);
  return subscriptionSyntax === "mqtt" && /^mqtt(-share)?\//.test(name);
}
