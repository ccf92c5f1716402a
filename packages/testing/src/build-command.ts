import { execFileSync } from "node:child_process";
import { inCheckout } from "./paths.ts";

/** Vitest's global set-up. The bundle starts in a fraction of the time that the source takes. */
export function setup(): void {
  execFileSync(process.execPath, ["build.js"], { cwd: inCheckout("apps/cli") });
}
