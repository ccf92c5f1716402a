import { expect } from "vitest";
import type { ApiClient } from "./api-client.ts";

export function cookieFrom(response: Response): { cookie: string } {
  expect(response.status).toBe(201);
  return { cookie: response.headers.get("set-cookie")?.split(";")[0] ?? "" };
}

/** The headers with which a browser would call from then on. */
export async function signInAs(api: ApiClient, name: string, password: string): Promise<{ cookie: string }> {
  return cookieFrom(await api.withToken(null).send("signIn", { body: { name, password } }));
}
