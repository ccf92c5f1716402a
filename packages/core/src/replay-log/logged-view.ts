import type { LoggedMessage } from "@respool/contracts";
import { publicMessageId } from "@respool/contracts";
import type { MessageHead } from "../spool/message.ts";
import { previewOf } from "../spool/message-view.ts";
import { isoTime } from "../time.ts";
import type { Logged } from "./log-record.ts";

export function loggedView({ logged, message }: { logged: Logged; message: MessageHead }): LoggedMessage {
  return {
    id: publicMessageId(message),
    topic: logged.topic,
    loggedAt: isoTime(logged.loggedAt),
    size: message.size,
    preview: previewOf(message),
  };
}
