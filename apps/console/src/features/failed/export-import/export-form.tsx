import { causeSize } from "@respool/contracts";
import type { ReactElement } from "react";
import { z } from "zod";
import { urlOf } from "../../../api/endpoint.ts";
import { useLiveQuery } from "../../../api/query.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { boundIn } from "../../../shared/address-time.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { ButtonRow } from "../../../ui/button.tsx";
import { DownloadLink } from "../../../ui/download-link.tsx";
import { counted } from "../../../ui/figures.ts";
import layout from "../../../ui/layout.module.css";
import { RadioField } from "../../../ui/radio-field.tsx";
import { useForm } from "../../../ui/use-form.ts";
import { causeQuery } from "../queries.ts";

const FORMATS = { jsonl: "JSON Lines", csv: "CSV" };
const schema = z.object({ format: z.enum(["jsonl", "csv"]), scope: z.enum(["all", "cause", "search"]) });

export function ExportForm(): ReactElement {
  const workspace = useWorkspace().name;
  const [{ view, queue, cause: causeId, q, value, from, before }] = useSearchParams("failed");
  const range = { from: boundIn(from), before: boundIn(before) };
  const cause = useLiveQuery(causeQuery(workspace, causeId)).data;
  const searched = view === "all" ? { q, ...range } : { cause: causeId, q, value, ...range };
  const words = [view === "all" ? undefined : value, q]
    .filter(Boolean)
    .map((text) => `“${text}”`)
    .concat(range.from || range.before ? ["the time range"] : [])
    .join(" and ");
  const form = useForm(schema, { format: "jsonl", scope: words ? "search" : "all" });
  const { format, scope } = form.values;

  const scopes = {
    all: queue ? `Every failure of ${queue}` : "Every failure",
    ...(causeId && {
      cause: `The selected cause${cause ? ` (${counted(causeSize(cause), "message")})` : ""}`,
    }),
    ...(words && { search: `Those that match ${words}` }),
  };
  const query = {
    includeOverflow: true,
    queue,
    ...(scope === "cause" && { cause: causeId }),
    ...(scope === "search" && searched),
  };
  const href = urlOf(
    format === "csv"
      ? "GET /workspaces/{workspace}/failures/export.csv"
      : "GET /workspaces/{workspace}/failures/export",
    { params: { workspace }, query },
  );
  return (
    <div className={layout.stack}>
      {Object.keys(scopes).length > 1 ? (
        <RadioField label="Messages" options={scopes} {...form.field("scope")} />
      ) : (
        <p>{scopes.all}, with its body, headers and error.</p>
      )}
      <RadioField
        label="Format"
        description={
          format === "csv"
            ? "For reading in a spreadsheet. No cell can become a formula. It cannot be imported."
            : "Keeps every byte, and can be imported again."
        }
        options={FORMATS}
        {...form.field("format")}
      />
      <ButtonRow align="end">
        <DownloadLink variant="primary" href={href}>
          Download
        </DownloadLink>
      </ButtonRow>
    </div>
  );
}
