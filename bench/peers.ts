import { ActiveMqServer } from "@respool/testing/brokers/activemq-server";
import { RabbitMqServer } from "@respool/testing/brokers/rabbitmq-server";
import type { BrokerAddress } from "@respool/testing/brokers/server-folder";
import { stomp } from "./dialects.ts";
import { type Bench, figure, LOGS_OFF, median, type Result, withServer } from "./harness.ts";
import { endpointOf, type Protocol, socketRun } from "./protocols.ts";
import { rabbitLoneConfirmMs, rabbitRun, rabbitVersion } from "./rabbitmq.ts";
import { loneConfirmMs, passThrough, type Run } from "./socket-traffic.ts";

const COUNT = 100_000;
/** ActiveMQ flushes for each message, and would take minutes for as many. */
const ACTIVEMQ_COUNT = 20_000;
const ROUNDS = 3;
/** What ActiveMQ's own start script gives it. */
const ACTIVEMQ_JAVA = ["-Xms64M", "-Xmx1G"];

type Contender = (share: number) => Promise<Run>;

function activeMqRun(broker: BrokerAddress, total: number): Promise<Run> {
  const endpoint = { port: Number(new URL(broker.url).port), dialect: stomp, login: broker };
  return passThrough(total, endpoint, endpoint, (consumer) =>
    consumer.ask(Buffer.from("DISCONNECT\nreceipt:last\n\n\0")),
  );
}

function ours(protocol: Protocol, bench: Bench): Contender {
  let published = 0;
  return async (share) => {
    const run = await socketRun(protocol, COUNT * share, bench, bench, published);
    published += COUNT * share;
    return run;
  };
}

/** Each warms up with a fifth of a run. Then they take turns, and each one's median run counts. */
async function byTurns<Name extends string>(
  contenders: Record<Name, Contender>,
): Promise<Record<Name, Run & { all: number[] }>> {
  const entries = Object.entries<Contender>(contenders).map(([name, run]) => ({
    name,
    run,
    runs: [] as Run[],
  }));
  for (const { run } of entries) await run(0.2);
  for (let round = 0; round < ROUNDS; round += 1)
    for (const { run, runs } of entries) runs.push(await run(1));
  return Object.fromEntries(
    entries.map(({ name, runs }) => {
      const all = runs.map(({ perSecond }) => perSecond);
      return [
        name,
        { perSecond: median(all), clientShare: median(runs.map(({ clientShare }) => clientShare)), all },
      ];
    }),
  ) as Record<Name, Run & { all: number[] }>;
}

function ratio(what: string, one: Run, other: Run, least: number): Result {
  const times = one.perSecond / other.perSecond;
  return { what, measured: `${figure(times, 2)} times`, goal: [`${least} times`, times >= least] };
}

async function rates(
  rabbit: BrokerAddress,
  activeMq: BrokerAddress,
  [quiet, overMqtt, usual]: [Bench, Bench, Bench],
): Promise<Result[]> {
  await usual.client.call("PUT", "/replay-log", { maxSpoolMb: 1_000 });
  const runs = await byTurns({
    rabbit: (share) => rabbitRun(rabbit, COUNT * share),
    quiet: ours("stomp", quiet),
    activeMq: (share) => activeMqRun(activeMq, ACTIVEMQ_COUNT * share),
    usual: ours("stomp", usual),
    overMqtt: ours("mqtt", overMqtt),
  });
  const titles = {
    rabbit: `RabbitMQ ${await rabbitVersion(rabbit)}, a quorum queue over AMQP`,
    activeMq: "ActiveMQ over STOMP",
    quiet: "Respool over STOMP, per-message logs off",
    usual: "Respool over STOMP, default settings and a replay log",
    overMqtt: "Respool over MQTT 5 at QoS 1, per-message logs off",
  };
  return [
    ...Object.entries(titles).map(([name, what]) => {
      const { perSecond, clientShare, all } = runs[name as keyof typeof titles];
      const each = all.map((one) => figure(one)).join(", ");
      return {
        what,
        measured: `${figure(perSecond)} a second (runs: ${each}), the clients using ${figure(100 * clientShare)}% of a core`,
      };
    }),
    ratio("Logs off, against RabbitMQ", runs.quiet, runs.rabbit, 1.5),
    ratio("Logs off, against ActiveMQ", runs.quiet, runs.activeMq, 8),
    ratio("Default settings and a replay log, against RabbitMQ", runs.usual, runs.rabbit, 1),
    ratio("MQTT against STOMP", runs.overMqtt, runs.quiet, 0.75),
  ];
}

async function loneConfirms(rabbit: BrokerAddress, bench: Bench): Promise<Result> {
  const theirs: number[] = [];
  const own: number[] = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    theirs.push(await rabbitLoneConfirmMs(rabbit));
    own.push(await loneConfirmMs(endpointOf(bench, "stomp")));
  }
  const times = median(own) / median(theirs);
  return {
    what: "Confirm of a lone message, p50, with default settings",
    measured: `${figure(median(own), 2)} ms against RabbitMQ's ${figure(median(theirs), 2)} ms: ${figure(times, 2)} times`,
    goal: ["at most 1.25 times", times <= 1.25],
  };
}

/** 1 KiB persistent messages from one producer to one consumer. */
export async function peers(): Promise<Result[]> {
  const rabbit = await RabbitMqServer.create();
  const activeMq = await ActiveMqServer.create({ javaOptions: ACTIVEMQ_JAVA });
  try {
    return [
      ...(await withServer(
        (quiet) =>
          withServer(
            (overMqtt) => withServer((usual) => rates(rabbit, activeMq, [quiet, overMqtt, usual])),
            LOGS_OFF,
          ),
        LOGS_OFF,
      )),
      await withServer((bench) => loneConfirms(rabbit, bench)),
    ];
  } finally {
    await Promise.all([rabbit.remove(), activeMq.remove()]);
  }
}
