const DEFAULT_PORTS: Readonly<Record<string, string>> = {
  "postgres:": "5432",
  "mqtt:": "1883",
  "mqtts:": "8883",
  "amqp:": "5672",
  "amqps:": "5671",
};
/** The weakest first. For PostgreSQL it does what the scheme does for the others. */
const SSL_MODES = ["disable", "require", "verify-full"];

export const MOVED_SECRET = "must be given again, or removed, as the URL has another scheme, host or port";

function addressOf({ protocol, hostname, port }: URL): string {
  const scheme = protocol === "postgresql:" ? "postgres:" : protocol;
  return `${scheme}//${hostname.toLowerCase()}:${port || (DEFAULT_PORTS[scheme] ?? "")}`;
}

function tlsRank({ protocol, searchParams }: URL): number {
  return protocol.startsWith("postgres") ? SSL_MODES.indexOf(searchParams.get("sslmode") ?? "disable") : 0;
}

/** False for what is no URL, which is refused for that. */
export function isOtherAddress(savedUrl: string, url: string): boolean {
  if (!URL.canParse(url)) return false;
  const [from, to] = [new URL(savedUrl), new URL(url)];
  return addressOf(from) !== addressOf(to) || tlsRank(to) < tlsRank(from);
}

/** What the API shows of an output or a source. */
export interface SavedSecrets {
  url: string;
  headerNames?: readonly string[];
  hasSecret?: boolean;
  hasPassword?: boolean;
}

export interface GivenSecrets {
  url?: string | null;
  headers?: Readonly<Record<string, string | null | undefined>> | null;
  secret?: string | null;
  password?: string | null;
}

/**
 * The stored secrets that this change would carry to another address, by their fields. Whoever may change a URL
 * could otherwise read them there. Where headers are merged, as in a patch, one stays unless it is named.
 */
export function movedSecrets(
  saved: SavedSecrets,
  given: GivenSecrets,
  headersAre: "merged" | "replaced",
): string[] {
  if (!given.url || !isOtherAddress(saved.url, given.url)) return [];
  const { headers } = given;
  const isKept = (name: string): boolean =>
    headers === undefined ||
    (headers !== null &&
      headersAre === "merged" &&
      !(Object.hasOwn(headers, name) && headers[name] !== undefined));
  return [
    ...(saved.headerNames ?? []).filter(isKept).map((name) => `headers.${name}`),
    ...(saved.hasSecret && given.secret === undefined ? ["secret"] : []),
    ...(saved.hasPassword && given.password === undefined ? ["password"] : []),
  ];
}
