import { RabbitMqServer } from "@respool/testing/brokers/rabbitmq-server";
import { test as base } from "./fixtures.ts";

/** For a test with a RabbitMQ of its own. */
export const test = base.extend<{ rabbit: RabbitMqServer }>({
  rabbit: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const rabbit = await RabbitMqServer.create();
      await use(rabbit).finally(() => rabbit.remove());
    },
    { timeout: 120_000 },
  ],
});
