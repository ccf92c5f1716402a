import type { ClientProfile, Queue } from "@respool/contracts";
import type { Act } from "../act.ts";

export interface ClientStore {
  /** In the order of their names. */
  profiles(workspaceId: number): Promise<ClientProfile[]>;
  /** `change` gets all the workspace's, and returns this one or null to delete it. It may throw a refusal. */
  saveProfile(
    workspaceId: number,
    name: string,
    change: (all: ClientProfile[]) => ClientProfile | null,
    act: Act,
  ): Promise<{ created: boolean }>;
  recordDisconnect(workspaceId: number, client: string, act: Act): Promise<void>;
}

export function isDurableSubscription(queue: string, { type }: Pick<Queue, "type">): boolean {
  return type === "topic-endpoint" && /^stomp:[^:]*:/.test(queue);
}
