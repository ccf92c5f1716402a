import type { exportImportRoutes } from "@respool/contracts";
import { failuresAsCsv } from "@respool/runtime";
import { readUpload } from "../http/read-body.ts";
import { callerGone, type Handlers, jsonLines } from "./handler.ts";

export const exportImportHandlers: Handlers<typeof exportImportRoutes> = {
  exportFailures: async ({ workspace, query, actor, response }) => ({
    content: jsonLines(await workspace.exports.failures(query, actor, callerGone(response))),
    fileName: "failures.jsonl",
  }),
  exportFailuresAsCsv: async ({ workspace, query, actor, response }) => ({
    content: failuresAsCsv(await workspace.exports.failures(query, actor, callerGone(response))),
    fileName: "failures.csv",
  }),
  importFailures: ({ workspace, request, query, actor, checkAccess }) =>
    workspace.imports.run(readUpload(request, checkAccess), query, actor),
};
