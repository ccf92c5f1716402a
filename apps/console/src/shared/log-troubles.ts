import type { Logs } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { type QueryResult, useLiveQuery } from "../api/query.ts";
import { request } from "../api/request.ts";
import { counted } from "../ui/figures.ts";
import { askNodes, idsToAsk, useNodes } from "./nodes.ts";

const LOGS = [
  ["generalLog", "The general log"],
  ["messageAudit", "The message audit log"],
] as const;

export interface LogTrouble {
  log: keyof Logs["status"];
  isOngoing: boolean;
  title: string;
  detail: string;
}

/** The logs that cannot be written, and those that have a gap because they could not be. */
export function logTroubles({ status }: Pick<Logs, "status">): LogTrouble[] {
  return LOGS.flatMap(([log, name]): LogTrouble[] => {
    const { problem, lostLines } = status[log];
    const loss = `${counted(lostLines, "line has", "lines have")} been lost since the server started.`;
    if (problem !== null) {
      const detail = `${problem} ${lostLines > 0 ? `${loss} ` : ""}Delivery goes on.`;
      return [{ log, isOngoing: true, title: `${name} cannot be written`, detail }];
    }
    return lostLines > 0 ? [{ log, isOngoing: false, title: `${name} has a gap`, detail: loss }] : [];
  });
}

export type NodeLogTrouble = LogTrouble & { key: string };

/** Each node writes its own logs, so each is asked. */
export function useLogTroubles(): QueryResult<NodeLogTrouble[]> {
  const ids = idsToAsk(useNodes().data?.items);
  const queryFn = async ({ signal }: { signal: AbortSignal }): Promise<NodeLogTrouble[]> => {
    const all = await askNodes(ids, (node) => request("GET /log-settings", { query: { node } }, { signal }));
    return all.flatMap(({ status, process }) =>
      logTroubles({ status }).map((trouble) => ({
        ...trouble,
        key: `${trouble.log} ${process.id}`,
        title: ids.length > 0 ? `${trouble.title} on ${process.node}` : trouble.title,
      })),
    );
  };
  return useLiveQuery({
    queryKey: ["log troubles", ids],
    queryFn,
    meta: { dependsOn: ["time"] },
    placeholderData: keepPreviousData,
  });
}
