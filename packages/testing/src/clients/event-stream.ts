import { ok } from "node:assert";
import { type Api, directMessage, type RouteQuery } from "@respool/contracts";
import { expect } from "vitest";
import type { ApiClient } from "./api-client.ts";

/** Gives a function that reads the next event. */
export async function subscribe(
  api: ApiClient,
  query: RouteQuery<Api["subscribe"]>,
): Promise<() => Promise<unknown>> {
  const response = await api.send("subscribe", { query });
  expect(response.headers.get("content-type")).toMatch(/^text\/event-stream/);
  ok(response.body);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  return async () => {
    for (;;) {
      const [event, name, data = ""] = /(?:event: (\w+)\n)?data: (.*)\n\n/.exec(text) ?? [];
      if (event) {
        text = text.slice(text.indexOf(event) + event.length);
        return name ? { [name]: JSON.parse(data) } : directMessage.parse(JSON.parse(data));
      }
      const { value, done } = await reader.read();
      if (done) return null;
      text += value;
    }
  };
}
