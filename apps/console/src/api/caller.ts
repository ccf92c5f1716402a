import { type Caller, EVERY_WORKSPACE, grantsOn } from "@respool/contracts";
import { type Context, createContext, use } from "react";
import { needsGrant } from "./workspace.ts";

export const CallerContext: Context<Caller | null> = createContext<Caller | null>(null);

export function useCaller(): Caller {
  const caller = use(CallerContext);
  if (!caller) throw new Error("useCaller needs a route behind the sign-in.");
  return caller;
}

/** Why the operator may not use a control that acts on the whole server, or undefined when they may. */
export function useMissingServerAdmin(): string | undefined {
  const isHeld = grantsOn(useCaller().grants, EVERY_WORKSPACE).includes("admin");
  return isHeld ? undefined : needsGrant("admin", "on every workspace (*)");
}

/** The start of a curl command for this server, with a token unless it runs without sign-in. */
export function useCurl(): string {
  return useCaller().kind === "open" ? "curl" : 'curl -H "Authorization: Bearer $TOKEN"';
}
