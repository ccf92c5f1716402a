import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export interface BrokerAddress {
  url: string;
  username: string;
  password: string;
}

export const ACCOUNT = { username: "respool", password: "test-broker-secret" };
/** May sign in, and may neither read nor write a queue. STOMP must escape its password. */
export const POWERLESS_ACCOUNT = { username: "powerless", password: "power:less\\now" };

/** On RabbitMQ it may read the queues named `*.dead` and write to the default exchange, and nothing else. */
export const MODEST_ACCOUNT = { username: "modest", password: "test-modest-secret" };

export function programIn(variable: string): string {
  const path = process.env[variable];
  if (!path)
    throw new Error(`Set ${variable} to the path of the broker's program, as \`npm run test:full\` does.`);
  return resolve(path);
}

/** Below the ports that the system hands out, one of which could be taken in the seconds that a broker needs. */
export async function unusedPort(): Promise<number> {
  for (let tries = 1; ; tries += 1) {
    const port = randomInt(12_000, 32_000);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
      await once(server.close(), "close");
      return port;
    } catch (error) {
      if (tries === 20) throw error;
    }
  }
}

/** A private folder and the processes that run in it, which end with this process at the latest. */
export class ServerFolder {
  readonly path = mkdtempSync(join(tmpdir(), "respool-broker-"));
  readonly #running = new Set<ChildProcess>();
  readonly #kill = (): void => {
    for (const child of this.#running) child.kill("SIGKILL");
  };

  constructor() {
    process.once("exit", this.#kill);
  }

  write(name: string, text: string): string {
    writeFileSync(join(this.path, name), text);
    return join(this.path, name);
  }

  /** Resolves with the process id once it has printed `ready`. If it ends first, everything is removed. */
  async start(program: string, args: string[], ready: RegExp, env: NodeJS.ProcessEnv = {}): Promise<number> {
    const child = spawn(program, args, {
      cwd: this.path,
      env: { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: this.path, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    if (child.pid) this.#running.add(child.once("exit", () => this.#running.delete(child)));
    let output = "";
    try {
      return await new Promise((started, failed) => {
        for (const stream of [child.stdout, child.stderr])
          stream.setEncoding("utf8").on("data", (text) => {
            if (ready.test(output + text) && child.pid) started(child.pid);
            output = (output + text).slice(-10_000);
          });
        child.once("error", failed).once("close", () => failed(new Error(`${program} ended:\n${output}`)));
      });
    } catch (error) {
      await this.remove();
      throw error;
    }
  }

  async remove(): Promise<void> {
    const exits = [...this.#running].map((child) => once(child, "exit"));
    this.#kill();
    await Promise.all(exits);
    process.off("exit", this.#kill);
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
  }
}
