import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { COMMAND } from "./paths.ts";

// A real pseudo-terminal would take a native module.
const AS_TERMINAL = `data:text/javascript,for (const stream of [process.stdin, process.stdout, process.stderr])
  Object.assign(stream, { isTTY: true, columns: 50, hasColors: () => false })`;

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Without it, standard input stays open. */
  input?: string | Uint8Array;
  /** The command takes its three streams for a terminal of 50 columns. */
  terminal?: true;
  /** A shell line to run it in, where `"$@"` stands for the command. */
  within?: string;
}

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Can be awaited for its end. */
export interface Run extends Promise<Ended> {
  process: ChildProcessWithoutNullStreams;
  /** Resolves once either stream has shown this, and rejects if the command ends before. */
  printed(text: string): Promise<void>;
}

export type Operator = (args: string[], options?: RunOptions) => Run;

/** Runs the built command against this server, as its administrator. */
export function operatorOf(server: { url: string; adminToken: string }): Operator {
  return (args, { cwd, env, input, terminal, within = 'exec "$@"' } = {}) => {
    const command = [process.execPath, ...(terminal ? ["--import", AS_TERMINAL] : []), COMMAND, ...args];
    const child = spawn("sh", ["-c", within, "sh", ...command], {
      cwd,
      env: { PATH: process.env.PATH, RESPOOL_URL: server.url, RESPOOL_TOKEN: server.adminToken, ...env },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    if (input !== undefined) child.stdin.on("error", () => {}).end(input);
    const output = { stdout: "", stderr: "" };
    let look = (): void => {};
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
        look();
      });
    }
    const ended = once(child, "close").then(([code]): Ended => ({ code, ...output }));
    const printed = (text: string): Promise<void> =>
      new Promise((resolve, reject) => {
        look = () => (output.stdout.includes(text) || output.stderr.includes(text)) && resolve();
        look();
        void ended.then((end) => reject(new Error(`It ended without "${text}": ${JSON.stringify(end)}`)));
      });
    return Object.assign(ended, { process: child, printed });
  };
}
