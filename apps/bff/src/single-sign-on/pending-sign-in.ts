import { parse } from "cookie";
import type { CookieOptions, Request, Response } from "express";
import { randomNonce, randomPKCECodeVerifier, randomState } from "openid-client";
import { cookieAttributes } from "../http/sign-in-cookie.ts";
import type { HttpOptions } from "../options.ts";

const LIFETIME_MS = 10 * 60_000;

/** What a browser holds while it is at the provider. No server remembers it, so any may take the answer. */
export interface PendingSignIn {
  state: string;
  nonce: string;
  verifier: string;
  /** The console's page to go on to. */
  next: string;
}

/** One for each sign-in, as several tabs may be signing in at once. */
function cookieName(state: string): string {
  return `respool_sso_${state}`;
}

function attributes(request: Request, options: HttpOptions): CookieOptions {
  // A Strict cookie is not sent with the redirect back from the provider's site.
  return { ...cookieAttributes(request, options), sameSite: "lax", path: `${options.basePath}sso/callback` };
}

export function beginSignIn(response: Response, next: string, options: HttpOptions): PendingSignIn {
  const [state, nonce, verifier] = [randomState(), randomNonce(), randomPKCECodeVerifier()];
  const value = [nonce, verifier, Buffer.from(next).toString("base64url")].join(".");
  response.cookie(cookieName(state), value, { ...attributes(response.req, options), maxAge: LIFETIME_MS });
  return { state, nonce, verifier, next };
}

/** Null unless this very browser began it. */
export function takeSignIn(response: Response, state: string, options: HttpOptions): PendingSignIn | null {
  if (!/^[\w-]+$/.test(state)) return null;
  const [nonce, verifier, next] =
    parse(response.req.get("cookie") ?? "")[cookieName(state)]?.split(".") ?? [];
  if (!nonce || !verifier || !next) return null;
  response.clearCookie(cookieName(state), attributes(response.req, options));
  return {
    state,
    nonce,
    verifier,
    next: returnPath(Buffer.from(next, "base64url").toString(), options.basePath),
  };
}

const HERE = "http://respool.invalid";
// With the rest of its cookie it must stay below the 4 KB that browsers keep.
const LONGEST = 2_500;

/** The address asked for, if it is a page of a workspace here. Otherwise the console's first page. */
export function returnPath(asked: string, basePath: string): string {
  const url = URL.parse(asked, HERE);
  if (url?.origin !== HERE || !url.pathname.startsWith(`${basePath}w/`)) return basePath;
  const path = url.pathname + url.search;
  return path.length <= LONGEST ? path : basePath;
}
