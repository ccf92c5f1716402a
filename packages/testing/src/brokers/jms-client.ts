import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { activeMqHome } from "./activemq-server.ts";
import { ACCOUNT } from "./server-folder.ts";

const PROGRAM = fileURLToPath(new URL("SendByJms.java", import.meta.url));

/** Sends a text to the shared ActiveMQ for each entry, with ActiveMQ's own JMS client. */
export async function sendByJms(
  messages: [queue: string, text: string, property: string, value: string][],
): Promise<void> {
  const libraries = ["lib/*", "lib/optional/*"].map((jars) => join(activeMqHome(), jars)).join(":");
  const broker = [process.env.RESPOOL_TEST_JMS ?? "", ACCOUNT.username, ACCOUNT.password];
  const args = ["-XX:TieredStopAtLevel=1", "-cp", libraries, PROGRAM, ...broker, ...messages.flat()];
  await promisify(execFile)(process.env.RESPOOL_JAVA ?? "java", args, {
    env: { ...process.env, LC_ALL: "C.UTF-8" },
  });
}
