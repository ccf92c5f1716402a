import { startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, test } from "vitest";
import { MqttOutput } from "../mqtt/mqtt-output.ts";
import { PostgresOutput } from "../postgres/postgres-output.ts";
import { aMessage, someMqttSettings, somePostgresSettings } from "../testing/samples.ts";
import { AddressGuard } from "./address-guard.ts";

// The guard here refuses loopback, so one that is broken reaches only the test's own server.
test.each(
  ["postgres", "mqtt", "mqtts"].flatMap((scheme) => [
    [scheme, "127.0.0.1"],
    [scheme, "localhost"],
  ]),
)("%s does not connect to a refused address at %s", async (scheme, host) => {
  const { server, port } = await startDestination();
  let connections = 0;
  server.on("connection", () => (connections += 1));
  const guard = new AddressGuard(
    (address) => `${address} is refused`,
    async () => [{ address: "127.0.0.1", family: 4 }],
  );
  const surroundings = { clock: new ManualClock(), guard };
  const output =
    scheme === "postgres"
      ? new PostgresOutput(somePostgresSettings(`postgres://ann@${host}:${port}/shop`), surroundings)
      : new MqttOutput(someMqttSettings(`${scheme}://${host}:${port}`), surroundings);
  expect(await output.send(aMessage())).toMatchObject({
    kind: "unreachable",
    error: `Cannot connect to ${host}:${port}: 127.0.0.1 is refused`,
  });
  await output.close();
  expect(connections).toBe(0);
});
