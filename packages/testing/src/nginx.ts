import { ok } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findProgram } from "./find-program.ts";
import { inCheckout } from "./paths.ts";
import { freePort } from "./postgres-server.ts";
import { TEST_TLS } from "./tls/test-tls.ts";

export interface Proxy {
  origin: string;
  stop(): Promise<void>;
}

/** deploy/nginx.conf as it stands, but for its two addresses. */
function sample(port: number, upstream: URL): string {
  const text = readFileSync(inCheckout("deploy/nginx.conf"), "utf8");
  const [listen, server] = ["listen 443 ", "server 127.0.0.1:8480;"];
  for (const line of [listen, server]) ok(text.includes(line), `The sample has no "${line}".`);
  return text.replace(listen, `listen 127.0.0.1:${port} `).replace(server, `server ${upstream.host};`);
}

/** nginx prints nothing when it is ready. */
async function whenListening(port: number): Promise<void> {
  for (const deadline = Date.now() + 15_000; ; await setTimeout(20)) {
    try {
      return void (await once(connect(port, "127.0.0.1").end(), "connect"));
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** nginx as one foreground process, with the sample in an `http` block that also has the `settings`. */
export async function startNginx(upstream: URL, settings = ""): Promise<Proxy> {
  const folder = mkdtempSync(join(tmpdir(), "respool-nginx-"));
  const port = await freePort();
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (one) => `${one}_temp_path ${one};`,
  );
  cpSync(TEST_TLS.cert, join(folder, "tls/respool-cert.pem"));
  cpSync(TEST_TLS.key, join(folder, "tls/respool-key.pem"));
  writeFileSync(join(folder, "respool.conf"), sample(port, upstream));
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${tempPaths.join(" ")} ${settings} include respool.conf; }`,
  );
  const child = spawn(findProgram("nginx") ?? "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  const exited = once(child, "close");
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    await whenListening(port);
  } catch (error) {
    await stop();
    throw error;
  }
  return { origin: `https://127.0.0.1:${port}`, stop };
}
