import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { constants } from "node:zlib";
import { Refusal } from "@respool/contracts";
import compression from "compression";
import express, { type RequestHandler, type Router } from "express";
import type { HttpOptions } from "../options.ts";

async function page({ consoleFolder, basePath }: HttpOptions, file: string): Promise<string> {
  try {
    const html = await readFile(join(consoleFolder, file), "utf8");
    return html.replace(/<base href="\/"\s*\/?>/, () => `<base href="${basePath}">`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new Refusal("not-found", 'The console is not built. Run "npm run build".');
  }
}

export function consolePage(options: HttpOptions, file: string): RequestHandler {
  return async (_request, response) => {
    const html = await page(options, file);
    response.set("Cache-Control", "no-cache").type("html").send(html);
  };
}

/** Serves the console's files, and its page for every other address, so that a deep link can be reloaded. */
export function consoleFiles(options: HttpOptions): Router {
  const files = { index: false, redirect: false, acceptRanges: false };
  const sendPage = consolePage(options, "index.html");
  const router = express.Router();
  // At the default quality brotli is no smaller than gzip.
  router.use(compression({ brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } } }));
  // A file's name there holds a digest of its content.
  router.use(
    "/assets",
    express.static(join(options.consoleFolder, "assets"), { ...files, immutable: true, maxAge: "1y" }),
  );
  // As a plain file it would lack the base path.
  for (const file of ["index.html", "api-reference.html"]) router.get(`/${file}`, consolePage(options, file));
  router.use(express.static(options.consoleFolder, files));
  router.use((request, response, next) => {
    const isPage = request.path === "/" || /^\/(w|setup|sign-in)(\/|$)/.test(request.path);
    const wantsPage = request.get("accept")?.includes("text/html") && !request.path.startsWith("/assets/");
    if (!["GET", "HEAD"].includes(request.method) || !(isPage || wantsPage)) return next();
    return sendPage(request, response, next);
  });
  return router;
}
