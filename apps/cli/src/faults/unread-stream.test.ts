import { MB } from "@respool/contracts";
import { MOST_WAITING_BYTES } from "@respool/runtime";
import { stompClient } from "@respool/testing/clients/stomp-socket";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

test("G10: SSE and STOMP subscribers that never read have little held for them, and hold up nobody", async () => {
  const server = await serverForTest();
  const { api } = server;
  await api.send("subscribe", { query: { topic: "flood" } });
  const [deaf, reading] = [await stompClient(server), await stompClient(server)];
  for (const client of [deaf, reading])
    await client.ask("SUBSCRIBE", { id: "1", destination: "/topic/flood" });
  deaf.socket.pause();
  const count = 48;

  for (let index = 0; index < count; index += 1) {
    const body = Buffer.alloc(MB, 48 + index);
    await api.call("publishToTopic", {
      params: { topic: "flood" },
      body,
      headers: { "Respool-Mode": "direct" },
    });
    expect((await reading.next("MESSAGE")).body[0]).toBe(body[0]);
  }

  const behind = (await api.call("listClients")).items.filter(({ counts }) => counts.delivered < count);
  expect(behind.map(({ protocol }) => protocol).sort()).toEqual(["sse", "stomp"]);
  for (const { waiting, delivered, overflowed } of behind.map(({ counts }) => counts)) {
    expect(waiting).toBeLessThanOrEqual(MOST_WAITING_BYTES / MB);
    expect(overflowed).toBeGreaterThan(0);
    expect(waiting + delivered + overflowed).toBe(count);
  }
});
