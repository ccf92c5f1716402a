import { SIGN_ON_FRAGMENT, type SignOnProblem } from "@respool/contracts";
import express, { type Request, type Response, type Router } from "express";
import { setSignInCookie } from "../http/sign-in-cookie.ts";
import type { HttpOptions, SingleSignOnSettings } from "../options.ts";
import { beginSignIn, returnPath, takeSignIn } from "./pending-sign-in.ts";
import { Provider } from "./provider.ts";

/** What went wrong, for the log. The error itself must stay out of it: its `cause` holds codes and tokens. */
function faultInWords(error: unknown): string {
  if (!(error instanceof Error) || error instanceof SyntaxError) return "";
  const { error: answer, status } = error as { error?: unknown; status?: unknown };
  const given = [answer, status].filter((part) => /^\w{1,40}$/.test(String(part ?? "")));
  const own = given.length > 0 ? `${error.message} (${given.join(", ")})` : error.message;
  return [own, faultInWords(error.cause)].filter(Boolean).join(": ");
}

function queryOf({ originalUrl }: Request): URLSearchParams {
  return new URLSearchParams(/\?.*/s.exec(originalUrl)?.[0]);
}

/** The two addresses that a browser passes through. Each ends in a redirect, whatever goes wrong. */
export function ssoRouter(settings: SingleSignOnSettings, options: HttpOptions): Router {
  const { basePath, publicUrl, broker, logger } = options;
  const provider = new Provider(settings);
  const callbackOf = (request: Request): URL =>
    new URL(`${basePath}sso/callback`, publicUrl ?? `${request.protocol}://${request.host}`);

  function turnBack(response: Response, next: string, problem: SignOnProblem, error?: unknown): void {
    if (error)
      logger.error({ issuer: settings.issuer.href, fault: faultInWords(error) }, "Single sign-on failed");
    response.redirect(303, next + SIGN_ON_FRAGMENT + problem);
  }

  const router = express.Router();
  router.use((_request, response, next) => {
    response.set("Cache-Control", "no-store");
    next();
  });

  router.get("/start", async (request, response) => {
    const next = returnPath(queryOf(request).get("next") ?? "", basePath);
    try {
      const config = await provider.discover();
      const url = await provider.signInUrl(config, beginSignIn(response, next, options), callbackOf(request));
      response.redirect(303, url.href);
    } catch (error) {
      turnBack(response, next, "away", error);
    }
  });

  router.get("/callback", async (request, response) => {
    const query = queryOf(request);
    const pending = takeSignIn(response, query.get("state") ?? "", options);
    if (!pending) return turnBack(response, basePath, "expired");
    if (query.get("error") === "access_denied") return turnBack(response, pending.next, "refused");
    let problem: SignOnProblem = "away";
    try {
      const config = await provider.discover();
      problem = "failed";
      const identity = await provider.identify(config, pending, new URL(`?${query}`, callbackOf(request)));
      const signedIn = await broker.signIn.signInByProvider(identity, request.ip ?? "");
      if (!signedIn) return turnBack(response, pending.next, "no-role");
      // The page that follows needs no cookie, and its own requests are same-site, so Strict is enough.
      setSignInCookie(response, signedIn.secret, options);
      response.redirect(303, pending.next);
    } catch (error) {
      turnBack(response, pending.next, problem, error);
    }
  });
  return router;
}
