import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkStore, openSqliteStore } from "@respool/store";
import { newQueue } from "@respool/testing/arrange";
import { folderForTest } from "@respool/testing/command-for-test";
import { serverForTest } from "@respool/testing/start-in-process";
import { runCommand } from "@respool/testing/start-server";
import { expect, test } from "vitest";

const PAGE_BYTES = 16_384;

function check(...args: string[]): Promise<{ code: number; stdout: string; stderr?: string }> {
  return runCommand(["check", ...args]).then(
    ({ stdout }) => ({ code: 0, stdout }),
    (failure) => failure,
  );
}

function rewrite(folder: string, change: (bytes: Buffer) => Buffer): void {
  const path = join(folder, "respool.db");
  writeFileSync(path, change(readFileSync(path)));
}

test("respool check passes a running server's folder, and exits with 1 once a body is damaged", async () => {
  const server = await serverForTest();
  const params = await newQueue(server.api);
  const { id } = await server.api.call("publishToQueue", { params, body: "to be damaged" });
  const sound = await check("--data", server.data, "--json");
  expect([sound.code, JSON.parse(sound.stdout)]).toMatchObject([
    0,
    { sound: true, bodies: { count: 1, bytes: 13 } },
  ]);

  // That moves the body from the WAL to the file.
  await server.restart();
  const copy = folderForTest();
  const bytes = readFileSync(join(server.data, "respool.db"), "latin1");
  writeFileSync(join(copy, "respool.db"), bytes.replaceAll("to be damaged", "it is damaged"), "latin1");
  const { code, stdout } = await check("--data", copy);
  expect(code).toBe(1);
  expect(stdout).toContain(`Problem: a message's body or headers are damaged (1)\n  ${id}\n`);
});

test("respool check exits with 1 where there is no database, and makes none", async () => {
  const folder = folderForTest();
  expect(await check("--data", folder)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Nothing was checked\. .*respool\.db is not there/),
  });
  expect(readdirSync(folder)).toEqual([]);
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ["a garbage header", (bytes) => bytes.fill("garbage", 0, 100)],
  ["its end cut off", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["no bytes", () => Buffer.alloc(0)],
  ["a bad page", (bytes) => bytes.fill(0x5a, 9 * PAGE_BYTES, 10 * PAGE_BYTES)],
])("the check reports a file with %s, and leaves it as it is", async (_, damage) => {
  const folder = folderForTest();
  await openSqliteStore({ folder }).close();
  rewrite(folder, damage);
  const contents = () =>
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]);
  const before = contents();

  expect(await checkStore({ folder })).toMatchObject({ bodies: null, problems: [{ kind: "file" }] });
  expect(contents()).toEqual(before);
});
