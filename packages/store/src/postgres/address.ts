import { StoreError } from "../errors.ts";

const DEFAULT_SCHEMA = "respool";

export interface Server {
  /** Host and port, which may be shown. */
  name: string;
  connectionString: string;
}

export interface Address {
  /** A primary and its standbys, in any order. */
  servers: Server[];
  schema: string;
}

const FORM = "postgres://USER:PASSWORD@HOST:PORT/DATABASE";

/** As libpq, it takes several hosts with commas between them. No error repeats the text, which may hold a password. */
export function parseAddress(text: string): Address {
  const [, start, hosts = "", rest = ""] =
    /^(postgres(?:ql)?:\/\/(?:[^/?#]*@)?)([^/?#]*)([^#]*)$/.exec(text.trim()) ?? [];
  // A password with a / or ? in it would be cut there, and its pieces shown as a port and a database.
  const isCut = /^[^=]*@/.test(rest);
  let schema = DEFAULT_SCHEMA;
  const servers = hosts.split(",").map((host) => {
    // With no host, it is in the parameter `host`, as for a Unix socket.
    const url = start === undefined || isCut ? null : URL.parse(`${start}${host || "localhost"}${rest}`);
    if (!url)
      throw new StoreError(
        `The database's address must have the form ${FORM}, with any of @ / ? # in the password percent-encoded.`,
      );
    schema = url.searchParams.get("schema") ?? schema;
    url.searchParams.delete("schema");
    return {
      name: url.searchParams.get("host") ?? `${url.hostname}:${url.port || 5432}`,
      connectionString: url.href,
    };
  });
  if (!/^[a-z_][a-z0-9_]{0,62}$/.test(schema))
    throw new StoreError(
      "The database's schema must be up to 63 lower-case letters, digits and underscores.",
    );
  return { servers, schema };
}
