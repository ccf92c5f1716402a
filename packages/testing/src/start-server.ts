import { type ChildProcess, execFile, type PromiseWithChild, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { ApiClient } from "./clients/api-client.ts";
import { COMMAND } from "./paths.ts";

export interface ServerOptions {
  /** An installed command, in place of the one that was built here. */
  bin?: string;
  command?: "serve" | "demo";
  args?: string[];
  env?: Record<string, string>;
  /** A folder that an earlier server used. Without it a new one is made, and `stop` removes it. */
  data?: string;
  /** A command that becomes the server, as `strace -D` does. */
  under?: string[];
  onSpawn?(child: ChildProcess): void;
}

export interface TestServer {
  /** Ends with a slash. */
  url: string;
  setupUrl: string | null;
  ports: { mqtt: number; stomp: number };
  data: string;
  process: ChildProcess;
  adminToken: string;
  /** Calls with `adminToken`. */
  api: ApiClient;
  /** All that it has printed. */
  output(): string;
  /** Ends the process and keeps its data. Resolves with the exit code. */
  kill(signal: NodeJS.Signals): Promise<number | null>;
  stop(): Promise<void>;
}

/** Runs a command that ends by itself. Rejects unless it exits with 0. */
export function runCommand(args: string[]): PromiseWithChild<{ stdout: string }> {
  return promisify(execFile)(process.execPath, [COMMAND, ...args]);
}

/** Starts the built command in a process of its own, on a free port. Rejects with its output if it exits. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const { command = "serve", args = [] } = options;
  const data = options.data ?? mkdtempSync(join(tmpdir(), "respool-test-"));
  const adminToken = "test-admin-token";
  const env = { ...process.env, RESPOOL_ADMIN_TOKEN: adminToken, ...options.env };
  const argv = [
    options.bin ?? COMMAND,
    command,
    "--data",
    data,
    "--port",
    "0",
    "--mqtt-port",
    "0",
    "--stomp-port",
    "0",
    ...args,
  ];
  const [program = "", ...rest] = [...(options.under ?? []), process.execPath, ...argv];
  const child = spawn(program, rest, { env, stdio: ["ignore", "pipe", "pipe"] });
  options.onSpawn?.(child);
  const exited = once(child, "close").then(([code]) => code as number | null);
  const kill = (signal: NodeJS.Signals): Promise<number | null> => {
    child.kill(signal);
    return exited;
  };
  const stop = async (): Promise<void> => {
    await kill("SIGKILL");
    if (!options.data) rmSync(data, { recursive: true, force: true });
  };

  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const ready = /Respool is ready at (\S+)\n/.exec(output);
        if (ready?.[1]) resolve(ready[1]);
      });
    }
    void exited.then((code) => reject(new Error(`Exit code ${code}: ${output}`)));
  }).catch(async (error) => {
    await stop();
    throw error;
  });
  const setupUrl = /one-time link: (\S+)/.exec(output)?.[1] ?? null;
  const portOf = (title: string): number =>
    Number(new RegExp(`${title} is at \\S+:(\\d+)`).exec(output)?.[1]);
  return {
    url,
    setupUrl,
    ports: { mqtt: portOf("MQTT"), stomp: portOf("STOMP") },
    data,
    process: child,
    adminToken,
    api: new ApiClient(url, adminToken),
    output: () => output,
    kill,
    stop,
  };
}
