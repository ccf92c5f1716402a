import type { Envelope } from "@respool/contracts";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { urlOf } from "../../api/endpoint.ts";
import { useLiveQuery } from "../../api/query.ts";
import { requestBytes } from "../../api/request.ts";
import { useWorkspace } from "../../api/workspace.ts";
import { DownloadLink } from "../../ui/download-link.tsx";
import { formatBytes } from "../../ui/figures.ts";
import { Facts, Part } from "../../ui/panel.tsx";
import { Loaded } from "../../ui/states.tsx";
import { PREVIEW_BYTES, previewOf } from "./body-preview.ts";
import { BodyView } from "./body-view.tsx";

interface BodyProps {
  /** An edit changes `messageId` and keeps `id`. */
  message: { id: string; messageId: string; size: number; contentType: string | null };
  body: `GET /workspaces/{workspace}/${"failures/{id}/body" | "failures/{id}/original" | "overflow/messages/{id}/body"}`;
}

export function Body({ message: { id, messageId, size, contentType }, body }: BodyProps): ReactElement {
  const params = { workspace: useWorkspace().name, id };
  const preview = useLiveQuery({
    queryKey: [body, params, messageId],
    queryFn: async ({ signal }) =>
      previewOf(
        await requestBytes(body, { params, query: { maxBytes: PREVIEW_BYTES } }, { signal }),
        size,
        contentType,
      ),
    meta: { dependsOn: [] },
  });
  if (size === 0) return <p>The body is empty.</p>;
  const download = (
    <DownloadLink size="small" href={urlOf(body, { params })}>
      <Download aria-hidden />
      Download {formatBytes(size)}
    </DownloadLink>
  );
  return (
    <Loaded reading={preview} what="the body">
      {(loaded) => <BodyView preview={loaded} download={download} />}
    </Loaded>
  );
}

export function PayloadTab({ message, body }: BodyProps & { message: Envelope }): ReactElement {
  const headers = Object.entries(message.headers).map(
    ([name, value]) => [name, <pre key={name}>{[value].flat().join("\n")}</pre>] as const,
  );
  return (
    <>
      <Part title="Headers">
        {headers.length > 0 ? <Facts facts={headers} /> : <p>The publisher sent none.</p>}
      </Part>
      <Part title={`Body · ${message.contentType ?? "no content type"}`}>
        <Body message={message} body={body} />
      </Part>
    </>
  );
}
