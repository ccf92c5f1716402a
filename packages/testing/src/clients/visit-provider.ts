export interface Visit {
  /** Where the provider sends the browser back to. */
  callback: URL;
  /** What the server set at the start, as a Cookie header. */
  cookie: string;
}

export function cookiesSetBy(response: Response): string[] {
  return response.headers.getSetCookie().map((line) => line.split(";")[0] ?? "");
}

/** Begins a single sign-on at the server, and follows the test provider's redirects as a new browser would. */
export async function visitProvider(serverUrl: string, account: string, next = ""): Promise<Visit> {
  const start = await fetch(`${serverUrl}sso/start?${new URLSearchParams({ next })}`, { redirect: "manual" });
  let url = new URL(start.headers.get("location") ?? "");
  const { origin } = url;
  const jar: string[] = [];
  for (let hop = 0; hop < 5 && url.origin === origin; hop += 1) {
    if (url.pathname.startsWith("/interaction/")) url.searchParams.set("as", account);
    const response = await fetch(url, { redirect: "manual", headers: { cookie: jar.join("; ") } });
    const location = response.headers.get("location");
    if (!location) throw new Error(`The provider answered ${response.status}: ${await response.text()}`);
    jar.unshift(...cookiesSetBy(response));
    url = new URL(location, url);
  }
  return { callback: url, cookie: cookiesSetBy(start).join("; ") };
}

/** Goes to `serverUrl` whatever host the callback names, as a proxy would. */
export function comeBack(serverUrl: string, { callback, cookie }: Visit): Promise<Response> {
  return fetch(new URL(callback.pathname + callback.search, serverUrl), {
    redirect: "manual",
    headers: { cookie },
  });
}
