import type { Client, ClientProfileSettings } from "@respool/contracts";
import { counted, formatCount } from "../../ui/figures.ts";

/** The profile of all who are in no other. */
export const DEFAULT_PROFILE = "default";

const PROTOCOLS = { mqtt: "MQTT", stomp: "STOMP", sse: "Event stream" } as const;
const TRANSPORTS = { tcp: "TCP", tls: "TLS", websocket: "WebSocket", http: "HTTP", https: "HTTPS" } as const;

export function nameOf({ clientId, actor }: Pick<Client, "clientId" | "actor">): string {
  return clientId || actor;
}

/** Several connections may share a name, and a screen reader must tell their controls apart. */
export function labelOf(client: Client): string {
  return `${shortened(nameOf(client))} (${client.id})`;
}

export function protocolOf(client: Pick<Client, "protocol" | "version" | "transport">): string {
  const { protocol, version, transport } = client;
  return `${PROTOCOLS[protocol]}${version ? ` ${version}` : ""} over ${TRANSPORTS[transport]}`;
}

export function shareOf({ deliverToOneOverride }: ClientProfileSettings): string {
  return deliverToOneOverride ? "Gets them all" : "Takes turns";
}

export function priorityOf({ localPriority, networkPriority }: ClientProfileSettings): string {
  const isSame = networkPriority === null || networkPriority === localPriority;
  return `Priority ${localPriority}${isSame ? "" : `, or ${networkPriority} from other nodes`}`;
}

export function slownessOf(
  counts: Pick<Client["counts"], "waiting" | "overflowed">,
): { title: string; detail: string } | null {
  const { waiting, overflowed } = counts;
  if (waiting > 0) {
    const more = overflowed > 0 ? `, and ${formatCount(overflowed)} overflowed` : "";
    return { title: "Slow.", detail: `${counted(waiting, "message waits", "messages wait")} for it${more}.` };
  }
  return overflowed > 0
    ? { title: "Was slow.", detail: `${counted(overflowed, "message")} overflowed.` }
    : null;
}

export function sentenceOf(total: number): string {
  return total === 0 ? "No client is connected." : `${counted(total, "client is", "clients are")} connected.`;
}

/** Speaks only of the page that is shown, so it names a client and gives no total. */
export function asideOf(shown: readonly Pick<Client, "clientId" | "actor" | "counts">[]): string | undefined {
  const [first, ...others] = shown.filter(({ counts }) => counts.waiting > 0);
  if (!first) return undefined;
  const name = shortened(nameOf(first));
  return others.length === 0 ? `${name} reads slowly.` : `${name} and ${others.length} more read slowly.`;
}

/** A client chooses its own id, which may be thousands of characters long. */
export function shortened(name: string): string {
  const characters = [...name];
  return characters.length > 60 ? `${characters.slice(0, 59).join("")}…` : name;
}
