import type { Route } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Call } from "./handler.ts";

/** A PUT with no body only creates: a settings file that came out empty must not reset what is there. */
export async function createOrReplace(
  { request, response, hasBody }: Pick<Call<Route>, "request" | "response" | "hasBody">,
  save: (onlyIfNew: boolean) => Promise<{ created: boolean }>,
): Promise<void> {
  const mustBeNew = request.get("if-none-match") === "*";
  try {
    if ((await save(mustBeNew || !hasBody)).created) response.status(201);
  } catch (error) {
    if (mustBeNew || !(error instanceof Refusal && error.code === "already-exists")) throw error;
  }
}
