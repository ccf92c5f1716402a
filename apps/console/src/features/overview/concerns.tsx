import {
  type Attention,
  type CausePage,
  causeSize,
  MB,
  overflowUsedBytes,
  type Source,
  type Workspace,
} from "@respool/contracts";
import { linkOptions } from "@tanstack/react-router";
import {
  CalendarClock,
  FileWarning,
  HardDrive,
  MailWarning,
  PackageOpen,
  Unplug,
  WifiOff,
} from "lucide-react";
import { DeletionDetail, KeepLonger, urgencyOf } from "../../shared/deletion.tsx";
import { Template } from "../../shared/error-template.tsx";
import type { NodeLogTrouble } from "../../shared/log-troubles.ts";
import { type ListedNode, labelOfNode } from "../../shared/nodes.ts";
import { firmBytes, NEARLY_FULL, quotaText, spoolParts } from "../../shared/stats/spool.ts";
import { counted, formatBytes, formatCount } from "../../ui/figures.ts";
import { type Concern, fullness } from "./concern.ts";
import { type QueueKind, queueConcerns } from "./queue-concerns.tsx";

const LISTED = 3;

/** The queues that are due first have a row each, and the rest share one. */
function deletionConcerns(workspace: string, { items, total }: Attention["deletingFailures"]): Concern[] {
  const failuresOf = (queue?: string): Concern["link"] =>
    linkOptions({ to: "/w/$workspace/failed", params: { workspace }, search: { queue } });
  const listed = items
    .slice(0, total > LISTED + 1 ? LISTED : total)
    .map(({ queue, queueGone, ...deletion }): Concern => {
      const { count, fate, tone } = urgencyOf(deletion);
      const about = { deletion, queue, queueGone };
      return {
        key: `deletion:${queue}`,
        icon: CalendarClock,
        tone,
        title: `${counted(count, "failed message")} of ${queue} ${fate}`,
        detail: <DeletionDetail {...about} />,
        action: queueGone ? undefined : <KeepLonger {...about} />,
        link: failuresOf(queue),
      };
    });
  const count = total - listed.length;
  if (count === 0) return listed;
  const title = `${formatCount(count)} more queues will delete failed messages within 7 days`;
  return [
    ...listed,
    { key: "deletions", icon: CalendarClock, tone: "warning", title, link: failuresOf(), count },
  ];
}

function failures({ name: workspace }: Workspace, { total, causes, items: [largest] }: CausePage): Concern[] {
  if (total === 0) return [];
  return [
    {
      key: "failures",
      icon: MailWarning,
      tone: "warning",
      title: counted(total, "failed message") + (causes > 0 ? `, ${counted(causes, "cause")}` : ""),
      detail: largest
        ? `${causes > 1 ? `The largest is ${formatCount(causeSize(largest))} of them, in` : "In"} ${largest.queue}:`
        : "They are kept until you replay or discard them.",
      quote: largest && <Template text={largest.template} />,
      link: linkOptions({
        to: "/w/$workspace/failed",
        params: { workspace },
        search: { cause: largest?.id },
      }),
    },
  ];
}

function spool(workspace: Workspace): Concern[] {
  const { name, maxSpoolMb } = workspace;
  const bytes = firmBytes(workspace);
  if (maxSpoolMb === null || bytes < maxSpoolMb * MB * NEARLY_FULL) return [];
  const holders = spoolParts(workspace)
    .filter((part) => part.name !== "Replay log" && part.bytes > 0)
    .sort((a, b) => b.bytes - a.bytes)
    .map((part) => `${part.name} (${formatBytes(part.bytes)})`);
  return [
    {
      key: "spool",
      icon: HardDrive,
      ...fullness("The spool", bytes / (maxSpoolMb * MB)),
      detail: `${quotaText(bytes, maxSpoolMb)}, held by ${new Intl.ListFormat("en-GB").format(holders)}. From 90%, messages for absent subscribers are dropped. At the quota, publishes are refused.`,
      link: linkOptions({
        to: "/w/$workspace/settings",
        params: { workspace: name },
        search: { tab: "spool" },
      }),
    },
  ];
}

function overflow({ name, stats, overflow: { enabled, maxSpoolMb } }: Workspace): Concern[] {
  const share = overflowUsedBytes(stats) / (maxSpoolMb * MB);
  if (!enabled || share < NEARLY_FULL) return [];
  return [
    {
      key: "overflow",
      icon: PackageOpen,
      ...fullness("Overflow", share),
      detail: `${quotaText(overflowUsedBytes(stats), maxSpoolMb)}, held by ${counted(stats.overflow, "message")} set aside. From 90%, what absent subscribers have no room for is dropped. Once it is full, a publish that needs it is refused.`,
      link: linkOptions({
        to: "/w/$workspace/settings",
        params: { workspace: name },
        search: { tab: "overflow" },
      }),
    },
  ];
}

function unwritableLogs({ name: workspace }: Workspace, troubles: readonly NodeLogTrouble[]): Concern[] {
  return troubles
    .filter(({ isOngoing }) => isOngoing)
    .map(({ key, title, detail }) => ({
      key,
      icon: FileWarning,
      tone: "warning",
      title,
      detail,
      link: linkOptions({ to: "/w/$workspace/logs", params: { workspace }, search: { tab: "settings" } }),
    }));
}

function silentNodes({ name: workspace }: Workspace, nodes: readonly ListedNode[]): Concern[] {
  return nodes
    .filter(({ state }) => state === "silent")
    .map((node) => ({
      key: `node ${node.id}`,
      icon: WifiOff,
      tone: "danger",
      title: `The node ${labelOfNode(node, nodes)} is silent`,
      detail: "Unless it speaks within seconds, the other nodes take over its work.",
      link: linkOptions({ to: "/w/$workspace/logs", params: { workspace }, search: { tab: "nodes" } }),
    }));
}

function stalledSources({ name: workspace }: Workspace, sources: readonly Source[]): Concern[] {
  return sources
    .filter(({ status }) => status.error !== null)
    .map(({ name, status }) => ({
      key: `source ${name}`,
      icon: Unplug,
      tone: "danger",
      title: `The source ${name} is not being drained`,
      detail: "Its dead letters stay in the other broker.",
      quote: status.error,
      link: linkOptions({ to: "/w/$workspace/settings", params: { workspace }, search: { tab: "sources" } }),
    }));
}

/** In the order in which to look at them. */
export function concernsOf(
  workspace: Workspace,
  causes: CausePage,
  attention: Attention,
  logs: readonly NodeLogTrouble[],
  nodes: readonly ListedNode[],
  sources: readonly Source[],
): Concern[] {
  const ofQueues = (kind: QueueKind): Concern[] => queueConcerns(workspace.name, kind, attention[kind]);
  return [
    ...silentNodes(workspace, nodes),
    ...failures(workspace, causes),
    ...deletionConcerns(workspace.name, attention.deletingFailures),
    ...ofQueues("outputsDown"),
    ...ofQueues("stuckConsumers"),
    ...ofQueues("crashingConsumers"),
    ...stalledSources(workspace, sources),
    ...ofQueues("unread"),
    ...ofQueues("nearlyFull"),
    ...spool(workspace),
    ...overflow(workspace),
    ...unwritableLogs(workspace, logs),
    ...ofQueues("held"),
  ];
}
