import { fileURLToPath } from "node:url";

/** A path below the root of the checkout. */
export function inCheckout(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export const COMMAND: string = inCheckout("apps/cli/bin/respool.js");
