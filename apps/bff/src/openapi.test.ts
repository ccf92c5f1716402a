import { api as routes } from "@respool/contracts";
import { serverForFile } from "@respool/testing/start-in-process";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";

const { url } = await serverForFile({ basePath: "/ops/mq/" });
const document = (await (await fetch(`${url}api/openapi.json`)).json()) as {
  servers: unknown;
  paths: Record<string, Record<string, unknown>>;
};

test("the document is valid OpenAPI 3.1, and needs no token", async () => {
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

test("it has every route, under the base path", () => {
  expect(document.servers).toEqual([{ url: "/ops/mq" }]);
  for (const [operationId, { method, path }] of Object.entries(routes)) {
    expect(document.paths[`/api/v1${path}`]?.[method.toLowerCase()]).toMatchObject({ operationId });
  }
});

test("it lists the headers of a raw publish, none of them required", () => {
  const header = (name: string): object =>
    expect.objectContaining({
      name,
      in: "header",
      required: false,
      schema: expect.objectContaining({ type: "string" }),
    });
  expect(document.paths["/api/v1/workspaces/{workspace}/topics/{topic}"]?.post).toMatchObject({
    parameters: expect.arrayContaining(["Idempotency-Key", "traceparent", "Respool-TTL-Ms"].map(header)),
  });
});
