import type { BrowsedMessage } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { EventLogLink } from "../../../shared/event-log-link.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { formatBytes, formatCount } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import { Facts, Part } from "../../../ui/panel.tsx";
import { Time } from "../../../ui/time.tsx";
import { useLastKnown } from "../../../ui/use-last-known.ts";
import { Expiry, MessageState } from "./message-state.tsx";

function Details({ message }: { message: BrowsedMessage }): ReactElement {
  const { id, attempt, publishedAt, traceparent, contentType, size, preview } = message;
  const facts: [string, ReactNode][] = [
    ["State", <MessageState key="state" message={message} />],
    ["Attempt", formatCount(attempt)],
    ["Published", <Time key="published" at={publishedAt} precision="millisecond" />],
    ["Expires", <Expiry key="expires" message={message} />],
    ["Id", <code key="id">{id}</code>],
  ];
  if (traceparent) facts.push(["traceparent", <code key="trace">{traceparent}</code>]);
  const headers = Object.entries(message.headers).map(([name, values]): [string, ReactNode] => [
    name,
    <pre key={name}>{typeof values === "string" ? values : values.join("\n")}</pre>,
  ]);
  return (
    <>
      <Facts facts={facts} />
      <EventLogLink messageId={id} />
      <Part title="Headers">
        {headers.length === 0 ? <p>The publisher sent none.</p> : <Facts facts={headers} />}
      </Part>
      <Part title={`Start of the body · ${contentType ?? "no content type"} · ${formatBytes(size)}`}>
        {size === 0 ? <p>The body is empty.</p> : <CodeBlock label="Start of the body">{preview}</CodeBlock>}
      </Part>
    </>
  );
}

interface Props {
  /** Undefined once it has left the page. */
  message: BrowsedMessage | undefined;
  onClose: () => void;
}

export function MessageSheet({ message, onClose }: Props): ReactElement {
  const last = useLastKnown(message);
  return (
    <Dialog title={last?.topic ?? "Message"} shape="side" onClose={onClose}>
      {!message && (
        <Notice>
          <p>
            <b>This message is no longer in the list.</b> It may have been delivered, or have failed.
            {last && " What you see is how it last was."}
          </p>
        </Notice>
      )}
      {last && <Details message={last} />}
    </Dialog>
  );
}
