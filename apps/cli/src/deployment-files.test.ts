import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { freePort } from "@respool/testing/postgres-server";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { program } from "./program.ts";

const at = (path: string): URL => new URL(`../../../${path}`, import.meta.url);
const read = (path: string): string => readFileSync(at(path), "utf8");
const options = program.commands.find((command) => command.name() === "serve")?.options ?? [];
const dockerfile = read("Dockerfile");
const { url } = await serverForFile({ basePath: "/ops/mq/" });

test("each variable in the files and on their page is one that the server reads", () => {
  const known = ["RESPOOL_ADMIN_TOKEN", ...options.map(({ envVar }) => envVar)];
  for (const file of ["Dockerfile", "deploy/compose.yaml", "docs/deployment.md"]) {
    const used = read(file).match(/RESPOOL_\w+/g) ?? [];
    expect(used, file).not.toEqual([]);
    expect(known, file).toEqual(expect.arrayContaining(used));
  }
});

test("the image, the nodes and the unit run `serve`, with flags that it has", () => {
  const { services } = parse(read("deploy/compose.yaml"), { merge: true });
  const commands: string[][] = [
    JSON.parse(/^CMD (.*)/m.exec(dockerfile)?.[1] ?? ""),
    services["node-a"].command,
    services["node-b"].command,
    /^ExecStart=respool (.*)/m.exec(read("deploy/respool.service"))?.[1]?.split(" "),
  ];
  for (const [name, ...args] of commands) {
    expect(name).toBe("serve");
    const flags = args.filter((arg) => arg.startsWith("-"));
    expect(options.map(({ long }) => long)).toEqual(expect.arrayContaining(flags));
  }
});

test("the image links the package's command, and is built from files that are there", () => {
  expect(dockerfile).toContain(`/opt/respool/${JSON.parse(read("package.json")).bin.respool} `);
  const taken = read(".dockerignore").match(/(?<=^!).*/gm) ?? [];
  expect(taken).toContain("package-lock.json");
  expect(taken.filter((path) => !existsSync(at(path)))).toEqual([]);
});

test("the image's health check passes only while a server is ready, also under a base path", async () => {
  const [, ...args]: string[] = JSON.parse(/^HEALTHCHECK .*\n\s*CMD (.*)/m.exec(dockerfile)?.[1] ?? "");
  const exitCode = async (RESPOOL_PORT: string): Promise<unknown> =>
    (await once(spawn(process.execPath, args, { env: { RESPOOL_PORT }, stdio: "ignore" }), "exit"))[0];

  expect(await exitCode(new URL(url).port)).toBe(0);
  expect(await exitCode(String(await freePort()))).toBe(1);
});
