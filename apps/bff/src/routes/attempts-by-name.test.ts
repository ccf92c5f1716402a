import crypto from "node:crypto";
import { cheapPasswordHashes } from "@respool/testing/cheap-password-hashes";
import { problemIn } from "@respool/testing/clients/checked-answer";
import { serverForTest } from "@respool/testing/start-in-process";
import { beforeAll, expect, test, vi } from "vitest";

beforeAll(cheapPasswordHashes);

const ADA = { name: "ada", password: "a long password" };

async function arrange() {
  const server = await serverForTest({ trustProxy: "loopback" });
  await server.api.call("createUser", { body: { ...ADA, grants: { default: ["read"] } } });
  const from = (address: string, body: typeof ADA): Promise<Response> =>
    server.api.withToken(null).send("signIn", { body, headers: { "x-forwarded-for": address } });
  return { server, from };
}

test("an unknown name costs the same hash as a wrong password", async () => {
  const { from } = await arrange();
  vi.mocked(crypto.scrypt).mockClear();
  for (const name of ["ada", "nobody"]) await from("192.0.2.1", { name, password: "a guess" });
  const cost = [32, expect.objectContaining({ N: 32_768, r: 8, p: 3 })];
  expect(vi.mocked(crypto.scrypt).mock.calls.map((call) => call.slice(2, 4))).toEqual([cost, cost]);
});

test("a name, known or not, allows thirty failures, which never keep a user from their usual address", async () => {
  const { server, from } = await arrange();
  const [usual, unusual] = ["192.0.2.100", "192.0.2.101"];
  expect((await from(usual, ADA)).status).toBe(201);
  for (const name of ["ADA", "nobody"]) {
    const guesses = Array.from({ length: 33 }, (_, index) =>
      from(`192.0.2.${index}`, { name, password: "a guess" }),
    );
    expect((await Promise.all(guesses)).filter(({ status }) => status === 401)).toHaveLength(30);
    await server.restart();
    expect((await problemIn(await from(unusual, { ...ADA, name }))).detail).toBe(
      "30 attempts for this name have failed. Try again in 5 minutes.",
    );
  }
  expect((await from(usual, ADA)).status).toBe(201);
  server.clock.advance(300_000);
  expect((await from(unusual, ADA)).status).toBe(201);
});
