import { SIGN_IN_MS } from "@respool/core";
import { parse } from "cookie";
import type { CookieOptions, Request, Response } from "express";
import type { HttpOptions } from "../options.ts";

export const SESSION_COOKIE = "respool_session";

export function cookieAttributes(request: Request, { basePath, publicUrl }: HttpOptions): CookieOptions {
  return {
    httpOnly: true,
    sameSite: "strict",
    path: basePath,
    secure: request.secure || publicUrl?.protocol === "https:",
  };
}

export function sessionSecret(request: Request): string | undefined {
  return parse(request.get("cookie") ?? "")[SESSION_COOKIE];
}

export function setSessionCookie(response: Response, secret: string, options: HttpOptions): void {
  response.cookie(SESSION_COOKIE, secret, { ...cookieAttributes(response.req, options), maxAge: SIGN_IN_MS });
}

export function clearSessionCookie(response: Response, options: HttpOptions): void {
  response.clearCookie(SESSION_COOKIE, cookieAttributes(response.req, options));
}
