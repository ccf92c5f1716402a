import { ActiveMqServer } from "./activemq-server.ts";
import { RabbitMqServer } from "./rabbitmq-server.ts";
import { ACCOUNT, type BrokerAddress } from "./server-folder.ts";

/** Vitest's global set-up: one broker of each kind, and only for a run that has a test which needs them. */
export async function setup(project: {
  vitest: { state: { getPaths(): string[] } };
}): Promise<(() => Promise<void>) | undefined> {
  if (!project.vitest.state.getPaths().some((path) => path.endsWith(".brokers.test.ts"))) return undefined;
  const starts = [RabbitMqServer.create(), ActiveMqServer.create()] as const;
  const remove = async (): Promise<void> =>
    void (await Promise.allSettled(starts.map(async (start) => (await start).remove())));
  const servers = await Promise.all(starts).catch(async (error: unknown) => {
    await remove();
    throw error;
  });
  process.env.RESPOOL_TEST_RABBITMQ = servers[0].url;
  process.env.RESPOOL_TEST_ACTIVEMQ = servers[1].url;
  process.env.RESPOOL_TEST_JMS = servers[1].jmsUrl;
  return remove;
}

/** The broker that all `*.brokers.test.ts` files share. Each test uses queue names of its own. */
export function sharedBroker(type: "rabbitmq" | "activemq"): BrokerAddress {
  const url = process.env[`RESPOOL_TEST_${type.toUpperCase()}`];
  if (!url) throw new Error("The shared brokers run only for files named *.brokers.test.ts.");
  return { url, ...ACCOUNT };
}
