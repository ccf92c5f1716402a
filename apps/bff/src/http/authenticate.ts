import type { Caller } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import { ANYONE, UNKNOWN_TOKEN } from "@respool/core";
import type { Request } from "express";
import type { HttpOptions } from "../options.ts";
import { refuseOtherSites } from "./origin.ts";
import { refuseOtherPerson, signInSecret } from "./sign-in-cookie.ts";

export async function authenticate(
  request: Request,
  { broker, auth, publicUrl }: HttpOptions,
): Promise<Caller> {
  if (auth === "none") return ANYONE;
  // Another scheme is for a proxy in front, and the cookie may still be good.
  const token = /^Bearer +(\S+) *$/i.exec(request.get("authorization") ?? "")?.[1];
  if (token !== undefined) {
    const caller = await broker.callers.byToken(token);
    if (!caller) throw new Refusal("unauthenticated", UNKNOWN_TOKEN);
    return caller;
  }
  const secret = signInSecret(request);
  if (secret === undefined) {
    throw new Refusal("unauthenticated", 'Send a token as "Authorization: Bearer TOKEN", or sign in.');
  }
  const caller = await broker.callers.bySignIn({ secret });
  if (!caller) throw new Refusal("unauthenticated", "Your sign-in has ended. Sign in again.");
  if (request.method !== "GET") refuseOtherSites(request, publicUrl);
  refuseOtherPerson(request, caller);
  return caller;
}
