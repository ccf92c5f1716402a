import { randomUUID } from "node:crypto";
import { type SourceSettings, WIDEST_WINDOW } from "@respool/core";
import { connectAmqp } from "@respool/testing/brokers/amqp-client";
import { POWERLESS_ACCOUNT } from "@respool/testing/brokers/server-folder";
import { sharedBroker } from "@respool/testing/brokers/shared-brokers";
import { describe, expect, test } from "vitest";
import { aMessage } from "../testing/samples.ts";
import { replayOf, SourceRig, someSource, startRelay } from "../testing/source-rig.ts";

const DELIVERED = { kind: "delivered" };

describe.each(["rabbitmq", "activemq"] as const)("%s", (type) => {
  async function aQueue(): Promise<{ rig: SourceRig; source: SourceSettings; queue: string }> {
    const source = someSource({ ...sharedBroker(type), queue: randomUUID() });
    if (type === "rabbitmq") {
      const model = await connectAmqp(sharedBroker(type));
      await (await model.createChannel()).assertQueue(source.queue);
      await model.close();
    }
    return { rig: new SourceRig(), source, queue: source.queue };
  }

  test("what was acknowledged before the drain closed is gone, and the rest comes again", async () => {
    const { rig, source, queue } = await aQueue();
    const output = rig.output(source, queue);
    const bodies = Array.from({ length: WIDEST_WINDOW + 20 }, (_, number) => `m${number}`);
    const answers = await Promise.all(
      bodies.map((body) => output.send(aMessage({ body: Buffer.from(body) }))),
    );
    expect(answers).toEqual(bodies.map(() => DELIVERED));

    const first = rig.drain(source);
    const letters = await first.letters.take(WIDEST_WINDOW);
    const taken = letters.filter((_, place) => place % 2 === 1);
    for (const letter of [...taken, ...taken]) letter.acknowledge();
    await first.close();
    letters[0]?.acknowledge();

    const rest = await rig.drain(source).letters.take(bodies.length - taken.length);
    expect([...taken, ...rest].map(({ body }) => String(body)).sort()).toEqual(bodies.sort());
    expect(rest.find(({ body }) => body.equals(letters[0]?.body as Buffer))).toMatchObject({
      mayBeRepeat: true,
      identity: letters[0]?.identity,
    });
  });

  test("a message from elsewhere is sent persistently, and a check and a test leave the queue as it is", async () => {
    const { rig, source, queue } = await aQueue();
    const output = rig.output(source, queue);
    expect(await output.check?.()).toEqual(DELIVERED);
    const foreign = {
      body: Buffer.of(0, 255),
      contentType: "image/png",
      headers: [["lot", "7"]] as const,
      native: "?",
    };
    expect(await output.send(replayOf(foreign, type === "rabbitmq" ? "activemq" : "rabbitmq"))).toEqual(
      DELIVERED,
    );
    expect(await rig.sources.test(source)).toMatchObject({ error: null });

    const letter = await rig.drain(source).letters.next();
    expect(letter).toMatchObject({
      body: foreign.body,
      contentType: "image/png",
      replayMark: "mark-1",
      origin: null,
    });
    expect(letter.mayBeRepeat).toBe(type === "activemq");
    expect(letter.headers).toContainEqual(["lot", "7"]);
    expect(letter.headers).toContainEqual(
      type === "rabbitmq" ? ["delivery-mode", "2"] : ["persistent", "true"],
    );
  });

  test("a wrong password and a missing permission are named", async () => {
    const { rig, source, queue } = await aQueue();
    const wrong = { ...source, password: "not-the-password" };
    const refused = /^Cannot connect to 127.0.0.1:\d+: \w+ refused the user name or password$/;
    expect((await rig.sources.test(wrong)).error).toMatch(refused);
    expect(await rig.drain(wrong).events.next()).toMatch(refused);
    expect(await rig.output(wrong, queue).send(aMessage())).toMatchObject({
      kind: "unreachable",
      error: expect.stringMatching(refused),
    });

    const powerless = { ...source, ...POWERLESS_ACCOUNT };
    const forbidden = /^Cannot read the queue ".*": .*(refused for user|not authorized)/;
    expect((await rig.sources.test(powerless)).error).toMatch(forbidden);
    expect(await rig.drain(powerless).events.next()).toMatch(forbidden);
    expect(await rig.output(powerless, queue).send(aMessage())).toMatchObject({ reason: "permission-lost" });
  });

  test("a cut connection ends the drain, and the output connects again", async () => {
    const { rig, source, queue } = await aQueue();
    const { url, cut, freeze } = await startRelay(source.url);
    const { events } = rig.drain({ ...source, url });
    const output = rig.output({ ...source, url }, queue);
    expect(await events.next()).toBe("opened");
    expect(await output.send(aMessage())).toEqual(DELIVERED);
    freeze();
    const answer = output.send(aMessage());
    cut();
    expect(await events.next()).toMatch(/^Lost the connection to .*: connection closed by the other side$/);
    expect(await answer).toMatchObject({ kind: "unreachable" });
    expect(await output.send(aMessage())).toEqual(DELIVERED);
  });

  test("a broker that falls silent holds up neither a send nor the closing of a drain", async () => {
    const { rig, source, queue } = await aQueue();
    const { url, freeze } = await startRelay(source.url);
    const drain = rig.drain({ ...source, url });
    const output = rig.output({ ...source, url }, queue);
    await Promise.all([drain.events.next(), output.check?.()]);
    freeze();
    const [answer, closed] = [output.send(aMessage()), drain.close()];
    await rig.clock.advance(5_000);
    await closed;
    expect(await answer).toMatchObject({ kind: "transient", error: "No answer after 5000 ms" });
    expect(await output.send(aMessage())).toEqual(DELIVERED);
  });
});
