import {
  type Caller,
  personOf,
  Refusal,
  SIGNED_IN_AS_HEADER,
  SIGNED_IN_AS_PARAMETER,
} from "@respool/contracts";
import { SIGN_IN_MS } from "@respool/core";
import { parse } from "cookie";
import type { CookieOptions, Request, Response } from "express";
import type { HttpOptions } from "../options.ts";
import { readQuery } from "./read-query.ts";

export const SIGN_IN_COOKIE = "respool_session";

export function cookieAttributes(request: Request, { basePath, publicUrl }: HttpOptions): CookieOptions {
  return {
    httpOnly: true,
    sameSite: "strict",
    path: basePath,
    secure: request.secure || publicUrl?.protocol === "https:",
  };
}

export function signInSecret(request: Request): string | undefined {
  return parse(request.get("cookie") ?? "")[SIGN_IN_COOKIE];
}

export function setSignInCookie(response: Response, secret: string, options: HttpOptions): void {
  response.cookie(SIGN_IN_COOKIE, secret, { ...cookieAttributes(response.req, options), maxAge: SIGN_IN_MS });
}

export function clearSignInCookie(response: Response, options: HttpOptions): void {
  response.clearCookie(SIGN_IN_COOKIE, cookieAttributes(response.req, options));
}

/** A tab that shows one person must neither read nor act as another, who has since signed in beside it. */
export function refuseOtherPerson(request: Request, caller: Caller): void {
  const believed = request.get(SIGNED_IN_AS_HEADER) ?? readQuery(request)[SIGNED_IN_AS_PARAMETER];
  if (believed === undefined || believed === personOf(caller)) return;
  throw new Refusal("other-person", `Nothing was done, as this browser is now signed in as ${caller.name}.`);
}
