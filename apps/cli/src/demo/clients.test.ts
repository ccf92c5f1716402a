import { commandForTest } from "@respool/testing/command-for-test";
import { expect, test } from "vitest";

test("with sign-in on, the demo's packers take turns by their profile, and it still stops", async () => {
  const server = await commandForTest({ command: "demo", args: ["--auth", "tokens"] });
  const turns = async (): Promise<string[]> =>
    (await server.api.call("listClients")).items
      .map(({ clientId, actor, profile, counts }) => {
        return `${clientId ?? actor} in ${profile}: ${counts.deliveredToOne > 0 ? "had" : "no"} turn`;
      })
      .sort();
  await expect
    .poll(turns, { timeout: 20_000 })
    .toEqual([
      "dispatcher in dispatchers: no turn",
      "display in null: no turn",
      "packer-1 in packers: had turn",
      "packer-2 in packers: had turn",
      "stand-in in packers: no turn",
    ]);
  expect(await server.kill("SIGTERM")).toBe(0);
}, 60_000);
