import { type FailureDetail, LIMITS } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { type QueryResult, useLiveQuery } from "../../../api/query.ts";
import { requestBytes } from "../../../api/request.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { formatBytes } from "../../../ui/figures.ts";
import { textOf } from "./editable-text.ts";

const BY_HAND = "Download it, change it and publish it again, or replay it unchanged into another queue.";

/** The payload that an edit starts from, or why there can be no edit. */
export type Base = { revision: string } & ({ text: string } | { text: null; why: string });

/** Holds on to the payload as it was opened, until `readAgain`. */
export function useEditBase(failure: FailureDetail): { reading: QueryResult<Base>; readAgain: () => void } {
  const [{ id, revision, size }, setSeen] = useState(failure);
  const params = { workspace: useWorkspace().name, id };
  const read = async (signal: AbortSignal): Promise<Base> => {
    if (size > LIMITS.editBytes) {
      const why = `This payload is ${formatBytes(size)}, and the editor takes up to ${formatBytes(LIMITS.editBytes)}.`;
      return { revision, text: null, why: `${why} ${BY_HAND}` };
    }
    const text = textOf(
      await requestBytes("GET /workspaces/{workspace}/failures/{id}/body", { params, query: {} }, { signal }),
    );
    if (text !== null) return { revision, text };
    return {
      revision,
      text,
      why: `This payload is not UTF-8 text, and a text editor would damage it. ${BY_HAND}`,
    };
  };
  const reading = useLiveQuery({
    queryKey: ["payload to edit", params, revision],
    queryFn: ({ signal }) => read(signal),
    meta: { dependsOn: [] },
    placeholderData: keepPreviousData,
  });
  return { reading, readAgain: () => setSeen(failure) };
}
