import { STATUS_CODES } from "node:http";
import { problem, ROUTE_GROUPS, type Route, takesSeen } from "@respool/contracts";
import { z } from "zod";
import { PROBLEM_TYPE } from "./http/problems.ts";
import { SIGN_IN_COOKIE } from "./http/sign-in-cookie.ts";
import { publishHeaders } from "./routes/publications.ts";
import { seenState } from "./routes/unless-changed.ts";

const BYTES = { schema: { type: "string", format: "binary" } };
const ONLY_IF_NEW = z.object({
  "If-None-Match": z.literal("*").optional().describe("Create it, and refuse with 412 if it exists."),
});

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

function parametersIn(place: "query" | "header", schema: z.ZodType): object[] {
  const { properties = {}, required = [] } = jsonSchema(schema, "input");
  return Object.entries(properties).map(([name, one]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: one,
  }));
}

function parameters({ path, query, body, creates }: Route): object[] {
  const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  return [
    ...names.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...(query ? parametersIn("query", query) : []),
    ...(body === "message" ? parametersIn("header", publishHeaders) : []),
    ...(creates ? parametersIn("header", ONLY_IF_NEW) : []),
  ];
}

function requestBody({ method, body }: Route): object | undefined {
  if (body === undefined) return undefined;
  if (body === "file")
    return { required: true, content: { "application/jsonl": BYTES, "application/json": BYTES } };
  if (body === "message") {
    const description =
      "Any bytes. The message's own headers are sent percent-encoded, as `Respool-Header-NAME`.";
    return { description, content: { "*/*": BYTES } };
  }
  const mediaType = method === "PATCH" ? "application/merge-patch+json" : "application/json";
  return {
    required: !body.safeParse({}).success,
    content: { [mediaType]: { schema: jsonSchema(body, "input") } },
  };
}

function withSeen(route: Route): Route {
  if (route.method === "DELETE") {
    const seen = z.string().optional().describe(`A JSON object. ${seenState.description}`);
    return { ...route, query: z.strictObject({ seen }) };
  }
  const extended = (form: z.core.$ZodType): z.ZodObject =>
    (form as z.ZodObject).safeExtend({ seen: seenState.optional() });
  const body = route.body as z.ZodType;
  return { ...route, body: body instanceof z.ZodUnion ? z.xor(body.options.map(extended)) : extended(body) };
}

function responses({ status, creates, answer }: Route): object {
  const json = answer &&
    typeof answer !== "string" && { "application/json": { schema: jsonSchema(answer, "output") } };
  const content = typeof answer === "string" ? { [answer]: BYTES } : json;
  const statuses = creates ? [status, 201] : [status];
  return {
    ...Object.fromEntries(statuses.map((one) => [one, { description: STATUS_CODES[one], content }])),
    default: { $ref: "#/components/responses/Problem" },
  };
}

function accessInWords({ access, accessByField = {} }: Route): string {
  if (access === "public") return "Needs no token.";
  if (access === "signed-in") return "Needs a token or a sign-in.";
  if (access === "some-admin") return "Needs `admin` on a workspace.";
  if (access === "server-admin") return "Needs `admin` on every workspace (`*`).";
  const exceptions = Object.entries(accessByField).map(
    ([field, grant]) => ` \`${field}\` needs \`${grant}\` instead.`,
  );
  return `Needs \`${access}\`.${exceptions.join("")}`;
}

export function openApiDocument(version: string, basePath: string): object {
  const paths: Record<string, object> = {};
  const operations = Object.entries(ROUTE_GROUPS).flatMap(([tag, routes]) =>
    Object.entries(routes).map(([operationId, route]) => ({
      tag,
      operationId,
      route: takesSeen(operationId) ? withSeen(route) : route,
    })),
  );
  for (const { tag, operationId, route } of operations) {
    const path = `/api/v1${route.path}`;
    paths[path] = {
      ...paths[path],
      [route.method.toLowerCase()]: {
        operationId,
        tags: [tag],
        summary: route.summary,
        description: accessInWords(route),
        "x-access": { route: route.access, ...route.accessByField },
        security: route.access === "public" ? [] : undefined,
        parameters: parameters(route),
        requestBody: requestBody(route),
        responses: responses(route),
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Respool", version, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: basePath.slice(0, -1) || "/" }],
    security: [{ token: [] }, { signIn: [] }],
    tags: Object.keys(ROUTE_GROUPS).map((name) => ({ name })),
    paths,
    components: {
      responses: {
        Problem: {
          description: "A refusal or a fault.",
          content: { [PROBLEM_TYPE]: { schema: jsonSchema(problem, "output") } },
        },
      },
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        signIn: { type: "apiKey", in: "cookie", name: SIGN_IN_COOKIE },
      },
    },
  };
}
