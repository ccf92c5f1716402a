import type { ApiClient } from "@respool/testing/clients/api-client";
import { cookieFrom } from "@respool/testing/clients/browser-sign-in";
import { type LocalServer, serverInRealTime } from "@respool/testing/start-in-process";
import { QueryClientProvider } from "@tanstack/react-query";
import {
  createBrowserHistory,
  createRouter,
  type RouterHistory,
  RouterProvider,
} from "@tanstack/react-router";
import { cleanup, render } from "@testing-library/react";
import { test as base, expect, vi } from "vitest";
import { connection } from "../api/connection.ts";
import { queryClient } from "../api/query-client.ts";
import { signedIn } from "../api/signed-in.ts";
import { router } from "../app/router.tsx";
import { press } from "./operator.ts";

// Each page gets a router of its own, and this one must not follow their addresses.
router.history.destroy();

type SignIn = { token: string } | { name: string; password: string };

const nodeFetch = fetch;
const AT_START = { connection: connection.state, signedIn: signedIn.state };

/** Does what a browser does around the console: it keeps the cookie, and sends the page's requests to the server. */
class Browser {
  readonly #server: LocalServer;
  readonly #sent: { method: string; body: string }[] = [];
  #cookie = "";
  #history: RouterHistory | undefined;

  constructor(server: LocalServer) {
    this.#server = server;
  }

  readonly fetch = async (address: string | URL, init: RequestInit = {}): Promise<Response> => {
    const { origin, pathname, search } = new URL(address);
    if (origin !== location.origin) return nodeFetch(address, init);
    const url = new URL(pathname + search, this.#server.url);
    if (typeof init.body === "string") this.#sent.push({ method: init.method ?? "", body: init.body });
    const headers = { ...init.headers, cookie: this.#cookie, origin: url.origin };
    const response = await nodeFetch(url, { ...init, headers });
    this.#cookie = response.headers.get("set-cookie")?.split(";")[0] ?? this.#cookie;
    return response;
  };

  /** Signs in, as the administrator unless told otherwise, and loads a path below the default workspace. */
  async open(path: string, body: SignIn = { token: this.#server.adminToken }): Promise<void> {
    this.close();
    this.#cookie = cookieFrom(await this.#server.api.withToken(null).send("signIn", { body })).cookie;
    history.replaceState(null, "", `/w/default/${path}`);
    const fresh = createRouter({ ...router.options, history: createBrowserHistory() });
    this.#history = fresh.history;
    // Not in StrictMode, which renders everything twice and does nothing in the built console.
    render(
      <>
        <QueryClientProvider client={queryClient}>
          <RouterProvider router={fresh} />
        </QueryClientProvider>
        <div id="announcer" role="log" data-live-announcer="true" />
      </>,
    );
  }

  /** Forgets all that the page knew. */
  close(): void {
    cleanup();
    this.#history?.flush();
    this.#history?.destroy();
    this.#history = undefined;
    queryClient.clear();
    connection.update(AT_START.connection);
    signedIn.update(AT_START.signedIn);
  }

  clearCookies(): void {
    this.#cookie = "";
  }

  /** Presses a button, and gives the body of the request that this makes, less `seen`. */
  async bodySentBy(button: string, method: string): Promise<unknown> {
    this.#sent.length = 0;
    await press(button);
    const sent = (): string | undefined => this.#sent.find((one) => one.method === method)?.body;
    await expect.poll(sent).toBeDefined();
    const { seen: _seen, ...body } = JSON.parse(sent() ?? "");
    return body;
  }
}

export type { Browser };

/** The whole console in jsdom, against a real server in the same process. */
export const test = base.extend<{ server: LocalServer; api: ApiClient; browser: Browser }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  server: async ({}, use) => use(await serverInRealTime()),
  api: ({ server }, use) => use(server.api),
  browser: async ({ server }, use) => {
    const browser = new Browser(server);
    vi.stubGlobal("fetch", browser.fetch);
    await use(browser);
    browser.close();
    vi.unstubAllGlobals();
  },
});
