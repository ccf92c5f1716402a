import type {
  Output,
  OutputFactory,
  OutputSettings,
  QueueSnapshot,
  SourceConnector,
  SourceRecord,
  SourceSettings,
} from "@respool/core";
import type { DeliveryHost } from "./claimer.ts";

/** All that an open output depends on. When it changes, the output is opened anew. */
export interface OutputPlan {
  queueId: number;
  settings: OutputSettings;
  inOrder: boolean;
  /** For a source's output, unless that source is gone. */
  source: SourceSettings | null;
}

export function outputPlan(
  { id, config, workspace }: QueueSnapshot,
  sources: readonly SourceRecord[],
): OutputPlan | null {
  const { output: settings, inOrder } = config;
  if (!settings) return null;
  const wanted = settings.type === "source" ? settings.source : null;
  const source = sources.find(({ workspaceId, name }) => workspaceId === workspace.id && name === wanted);
  return { queueId: id, settings, inOrder, source: source?.settings ?? null };
}

export interface OutputHost extends DeliveryHost {
  outputs: OutputFactory;
  sources: SourceConnector;
}

export function openOutput(
  { outputs, sources }: OutputHost,
  { settings, inOrder, source }: OutputPlan,
): Output {
  if (settings.type !== "source") return outputs.open(settings, { inOrder });
  if (source) return sources.openOutput(source, settings);
  const error = `There is no source ${JSON.stringify(settings.source)}. Attach it again under that name.`;
  return {
    send: async () => ({ kind: "permanent", reason: "refused", error }),
    close: async () => undefined,
  };
}
