import { Refusal } from "@respool/contracts";
import compression from "compression";
import express, { type Express, type RequestHandler, type Router } from "express";
import helmet from "helmet";
import { consoleFiles, consolePage } from "./http/console-files.ts";
import { refuseAllButLocal } from "./http/origin.ts";
import { answerWithProblem } from "./http/problems.ts";
import { serveMetrics } from "./metrics/serve-metrics.ts";
import { openApiDocument } from "./openapi.ts";
import type { HttpOptions } from "./options.ts";
import { apiRouter } from "./routes/api-router.ts";
import { ssoRouter } from "./single-sign-on/sso-router.ts";

const securityHeaders = helmet({
  contentSecurityPolicy: {
    // The defaults upgrade requests to HTTPS, which breaks a console that is served over plain HTTP.
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", "data:"],
      objectSrc: ["'none'"],
      baseUri: ["'self'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  // It would bind the whole host, where other services may live.
  strictTransportSecurity: false,
  // The default makes a browser send "Origin: null", which cannot be told from another site.
  referrerPolicy: { policy: "same-origin" },
});

function health(options: HttpOptions): Router {
  return express
    .Router()
    .get("/metrics", serveMetrics(options))
    .get("/healthz", (_request, response) => void response.json({ status: "ok" }))
    .get("/readyz", async (_request, response) => {
      const fault = await options.broker.fault();
      if (fault !== null) throw new Refusal("unavailable", fault);
      response.json({ status: "ready" });
    });
}

export function createApp(options: HttpOptions): Express {
  const { basePath, version } = options;
  const noSuchRoute: RequestHandler = ({ method, path }) => {
    const hint = path.endsWith("/") ? "The path ends in a slash: is a name missing? " : "";
    throw new Refusal(
      "not-found",
      `No route takes this ${method}. ${hint}The routes are listed at ${basePath}api/docs.`,
    );
  };
  let openApi: object | undefined;

  const site = express.Router();
  site.use("/api/v1", apiRouter(options));
  site.get("/api/openapi.json", compression(), (_request, response) => {
    openApi ??= openApiDocument(version, basePath);
    response.json(openApi);
  });
  site.get("/api/docs", consolePage(options, "api-reference.html"));
  site.use("/api", noSuchRoute);
  if (options.singleSignOn) site.use("/sso", ssoRouter(options.singleSignOn, options));
  site.use(health(options), consoleFiles(options));

  const app = express()
    .set("trust proxy", options.trustProxy ?? false)
    .set("etag", false);
  app.use(securityHeaders);
  if (options.auth === "none") app.use(refuseAllButLocal);
  if (basePath !== "/") {
    // The sign-in cookie is not sent to the address without its last slash.
    app.use((request, response, next) =>
      request.path === "/" || `${request.path}/` === basePath ? response.redirect(basePath) : next(),
    );
    app.use(health(options));
  }
  app.use(basePath, site);
  return app.use(noSuchRoute, answerWithProblem(options.logger));
}
