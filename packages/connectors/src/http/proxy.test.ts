import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { startDestination } from "@respool/testing/http-destination";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, onTestFinished, test, vi } from "vitest";
import { HttpWebhookSender } from "../alerts/webhook-sender.ts";
import { AddressGuard } from "../network/address-guard.ts";
import { aMessage, someSettings } from "../testing/samples.ts";
import { HttpOutput } from "./http-output.ts";
import { proxiedFetch } from "./proxy.ts";

// As on a host whose only way out is its proxy. No name is looked up anywhere.
const guard = new AddressGuard(
  () => null,
  async (name) => {
    if (name === "this-host.test") return [{ address: "127.0.0.1", family: 4 }];
    throw Object.assign(new Error("not found"), { code: "ENOTFOUND" });
  },
);

/** A proxy that forwards every request to one destination on loopback, unless it answers with `status`. It allows no tunnel. */
async function arrange(status = 200) {
  const destination = await startDestination((response) => response.end("hello"));
  const asked: { to?: string; login?: string }[] = [];
  const proxy = createServer((incoming, response) => {
    const { "proxy-authorization": login, ...headers } = incoming.headers;
    asked.push({ to: incoming.url, login });
    if (status !== 200) return void response.writeHead(status).end();
    const onward = request(destination.url, { method: incoming.method, headers, agent: false });
    incoming.pipe(onward).on("response", (answer) => answer.pipe(response));
  }).on("connect", ({ url, headers }, socket) => {
    asked.push({ to: url, login: headers["proxy-authorization"] });
    socket.on("error", () => undefined).end(`HTTP/1.1 ${status === 200 ? 403 : status} No\r\n\r\n`);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  for (const name of ["http_proxy", "https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY"])
    vi.stubEnv(name, undefined);
  vi.stubEnv("HTTP_PROXY", `http://ann:secret@${host}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
  });
  return { ...destination, asked, proxy, host };
}

async function send(url: string, by = guard) {
  const output = new HttpOutput(someSettings({ url }), {
    clock: new ManualClock(),
    guard: by,
    inOrder: false,
  });
  const answer = await output.send(
    aMessage({
      headers: [
        ["tag", "a"],
        ["tag", "b"],
      ],
    }),
  );
  await output.close();
  return answer;
}

test("an output, an alert and a sign-on's request go through HTTP_PROXY, whole", async () => {
  const { asked, received } = await arrange();
  expect(await send("http://output.test/in")).toEqual({ kind: "delivered" });
  const alert = {
    id: "1",
    at: "",
    workspace: "w",
    type: "cause.new",
    title: "",
    text: "",
    link: null,
    data: {},
  } as const;
  const to = { url: "http://alerts.test:81/", format: "json" as const, kinds: [], wording: false };
  const sender = new HttpWebhookSender(new ManualClock(), guard);
  expect(await sender.send(to, alert)).toEqual({ kind: "delivered" });
  const form = { method: "POST", body: new URLSearchParams({ code: "c" }) };
  expect(await (await proxiedFetch("http://provider.test/token", form, guard)).text()).toBe("hello");

  const login = `Basic ${btoa("ann:secret")}`;
  expect(asked).toEqual(
    ["http://output.test/in", "http://alerts.test:81/", "http://provider.test/token"].map((to) => ({
      to,
      login,
    })),
  );
  expect(received[0]?.request.headers).toMatchObject({ host: "output.test", "respool-header-tag": "a, b" });
  expect(String(received[2]?.body)).toBe("code=c");
});

test("loopback and NO_PROXY go round the proxy", async () => {
  const { asked, received, url, port } = await arrange();
  vi.stubEnv("NO_PROXY", "other.test, .inside.test");
  expect(await send(url)).toEqual({ kind: "delivered" });
  expect(await send(`http://this-host.test:${port}`)).toEqual({ kind: "delivered" });
  expect(await send("http://erp.inside.test")).toMatchObject({
    error: expect.stringContaining("host name not found"),
  });
  expect(asked).toEqual([]);
  expect(received.map(({ request }) => request.headers["proxy-authorization"])).toEqual([
    undefined,
    undefined,
  ]);
});

test("the guard checks the target's name before the proxy hears of it", async () => {
  const { asked } = await arrange();
  const strict = new AddressGuard(
    (address) => (address === "127.0.0.2" ? "it is refused" : null),
    async () => ["127.0.0.1", "127.0.0.2"].map((address) => ({ address, family: 4 })),
  );
  for (const url of ["http://output.test", "https://output.test"]) {
    expect(await send(url, strict)).toMatchObject({
      kind: "unreachable",
      error: "Cannot connect to output.test: it is refused",
    });
  }
  expect(asked).toEqual([]);
});

test("G11: a proxy that refuses, is away or is misspelled is an outage, and its password is not shown", async () => {
  const { proxy, host, asked } = await arrange(407);
  const outage = (why: string) => ({ kind: "unreachable", error: `Cannot connect to output.test: ${why}` });
  vi.stubEnv("HTTPS_PROXY", host);
  expect(await send("https://output.test")).toMatchObject(outage(`the proxy ${host} answered 407`));
  expect(asked).toEqual([{ to: "output.test:443" }]);
  expect(await send("http://output.test")).toMatchObject(outage("the proxy answered 407"));
  proxy.close();
  expect(await send("http://output.test")).toMatchObject(outage(`the proxy ${host}: connection refused`));
  for (const value of [`ftp://ann:secret@${host}`, `http://ann:100%@${host}`]) {
    vi.stubEnv("HTTP_PROXY", value);
    expect(await send("http://output.test")).toMatchObject(
      outage("HTTP_PROXY is not a valid http or https URL"),
    );
  }
});
