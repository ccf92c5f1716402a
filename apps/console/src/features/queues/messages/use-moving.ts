import { LIMITS, type SelectionResult } from "@respool/contracts";
import { useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { counted } from "../../../ui/figures.ts";

export interface Report {
  tone: "good" | "warning" | "danger";
  text: string;
  /** The messages that have gone to Failed messages. */
  movedIds: ReadonlySet<string>;
}

export interface Moving {
  selected: readonly string[];
  select: (ids: readonly string[], isSelected: boolean) => void;
  move: (ids: readonly string[]) => void;
  isBusy: boolean;
  report: Report | null;
  /** Shows and announces an outcome, or clears the last. */
  showReport: (report: Report | null) => void;
}

function reportOf({ done, skipped }: SelectionResult, ids: readonly string[]): Report {
  const sentences = [
    done > 0 && `${counted(done, "message")} moved to Failed messages.`,
    skipped.length > 0 &&
      `${counted(skipped.length, "was", "were")} not moved: in flight, or no longer here.`,
  ];
  return {
    tone: skipped.length === 0 ? "good" : "warning",
    text: sentences.filter(Boolean).join(" "),
    movedIds: new Set(ids.filter((id) => !skipped.some((one) => one.id === id))),
  };
}

export function useMoving(name: string): Moving {
  const params = { workspace: useWorkspace().name, name };
  const [selected, setSelected] = useState<readonly string[]>([]);
  const [report, setReport] = useState<Report | null>(null);

  const select: Moving["select"] = (ids, isSelected) =>
    setSelected((before) =>
      isSelected
        ? [...new Set([...before, ...ids])].slice(0, LIMITS.selection)
        : before.filter((id) => !ids.includes(id)),
    );
  const showReport: Moving["showReport"] = (next) => {
    setReport(next);
    if (!next) return;
    select([...next.movedIds], false);
    announce(next.text);
  };
  const { run, isBusy } = useAction(
    (ids: readonly string[]) =>
      request("POST /workspaces/{workspace}/queues/{name}/move", { params, body: { ids: [...ids] } }),
    {
      onDone(result, ids) {
        select(ids, false);
        showReport(reportOf(result, ids));
      },
      onError: ({ message }) => showReport({ tone: "danger", text: message, movedIds: new Set() }),
    },
  );
  return { selected, select, move: run, isBusy, report, showReport };
}
