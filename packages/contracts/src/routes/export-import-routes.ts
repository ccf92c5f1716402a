import { failuresExportQuery } from "../failure.ts";
import { importQuery, importReport } from "../import.ts";
import { route } from "./route.ts";

export const exportImportRoutes = {
  exportFailures: route("GET /workspaces/{workspace}/failures/export", "read", {
    summary: "Download the failures that a list shows, as JSON Lines that can be imported",
    query: failuresExportQuery,
    answer: "application/jsonl",
  }),
  exportFailuresAsCsv: route("GET /workspaces/{workspace}/failures/export.csv", "read", {
    summary: "Download the failures that a list shows, for a spreadsheet",
    query: failuresExportQuery,
    answer: "text/csv",
  }),
  importFailures: route("POST /workspaces/{workspace}/failures/import", "durability:write", {
    summary: "Import an export or a message audit log as failures, whole or not at all",
    query: importQuery,
    body: "file",
    answer: importReport,
  }),
};
