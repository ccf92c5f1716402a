import type { Api, RouteBody, SourceTest } from "@respool/contracts";
import type { ReactElement } from "react";
import { request } from "../../../api/request.ts";
import { announce } from "../../../ui/announce.ts";
import { counted } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";

const ANSWER_WITHIN_MS = 45_000;

type SourceBody = RouteBody<Api["putSource"]>;

function wordsFor({ error, waiting }: SourceTest): [headline: string, detail: string] {
  if (error !== null) return ["The test failed.", error];
  const depth = waiting === null ? "" : `The queue holds ${counted(waiting, "message")}. `;
  return ["The connection works.", `${depth}The test took nothing.`];
}

export async function testConnection(workspace: string, name: string, body: SourceBody): Promise<SourceTest> {
  const result = await request(
    "POST /workspaces/{workspace}/sources/{name}/test",
    { params: { workspace, name }, body },
    { timeoutMs: ANSWER_WITHIN_MS },
  );
  announce(wordsFor(result).join(" "));
  return result;
}

export function ConnectionResult({ result }: { result: SourceTest }): ReactElement {
  const [headline, detail] = wordsFor(result);
  return (
    <Notice tone={result.error === null ? "good" : "danger"}>
      <p>
        <b>{headline}</b> {detail}
      </p>
    </Notice>
  );
}
