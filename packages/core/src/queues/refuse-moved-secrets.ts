import { type GivenSecrets, MOVED_SECRET, movedSecrets, Refusal } from "@respool/contracts";
import type { OutputSettings } from "../delivery/output.ts";

/** `given` is for an output of the same type. */
export function refuseMovedSecrets(
  saved: OutputSettings,
  given: GivenSecrets,
  headersAre: "merged" | "replaced",
): void {
  if (saved.type === "source") return;
  const has =
    saved.type === "http"
      ? { headerNames: Object.keys(saved.headers), hasSecret: saved.secret !== null }
      : { hasPassword: saved.password !== null };
  const fields = movedSecrets({ url: saved.url, ...has }, given, headersAre).map(
    (field) => `output.${field}`,
  );
  if (fields.length === 0) return;
  throw new Refusal(
    "invalid",
    `${fields.join(" and ")} ${MOVED_SECRET}.`,
    fields.map((field) => ({ field, detail: MOVED_SECRET })),
  );
}
