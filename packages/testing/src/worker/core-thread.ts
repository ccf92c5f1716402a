import { deserialize, serialize } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { Refusal } from "@respool/contracts";
import { createCore, openDatabase } from "@respool/core";
import { openSqliteStore } from "@respool/store";
import type { Call, FromWorker } from "./messages.ts";

const core = createCore(openDatabase(openSqliteStore({ folder: workerData.folder })));

// A port's own copying would turn each Buffer into a Uint8Array.
function send(message: FromWorker): void {
  parentPort?.postMessage(serialize(message));
}

async function answer({ id, path, args }: Call): Promise<void> {
  try {
    const run = path.reduce<unknown>((part, name) => Reflect.get(Object(part), name), core);
    if (typeof run !== "function") throw new Error(`The core has no ${path.join(".")}.`);
    send({ kind: "result", id, result: await run(...args) });
  } catch (error) {
    if (error instanceof Refusal)
      send({ kind: "refusal", id, code: error.code, detail: error.message, fields: error.fields });
    else send({ kind: "fault", id, error });
  }
}

core.onCommit((changes) => send({ kind: "changes", changes }));
core.onCommitNotice((notice) => send({ kind: "notice", notice }));
parentPort?.on("message", (bytes) => deserialize(bytes).forEach(answer));

const nouns = Object.entries(core).filter(([, part]) => typeof part === "object");
send({
  kind: "opened",
  operations: Object.fromEntries(nouns.map(([name, noun]) => [name, Object.keys(noun)])),
});
