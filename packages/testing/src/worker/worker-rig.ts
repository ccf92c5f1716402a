import { EventEmitter, once } from "node:events";
import { deserialize, serialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { Refusal } from "@respool/contracts";
import type { Core } from "@respool/core";
import { commitWindow } from "@respool/store";
import { inCheckout } from "../paths.ts";
import { Rig } from "../rig.ts";
import type { Call, FromWorker } from "./messages.ts";

function startThread(folder: string): Worker {
  const source = JSON.stringify(inCheckout("packages/testing/src/worker/core-thread.ts"));
  return new Worker(`import("tsx/esm/api").then((tsx) => { tsx.register(); return import(${source}); })`, {
    eval: true,
    workerData: { folder },
  });
}

/** The core, unchanged, on a thread of its own. The calls of one commit window cross in one message. */
async function coreOnWorker(folder: string): Promise<Core> {
  const worker = startThread(folder);
  const events = new EventEmitter();
  worker.on("error", (error) => events.emit("error", error));
  worker.on("message", (bytes) => {
    const message: FromWorker = deserialize(bytes);
    events.emit("id" in message ? String(message.id) : message.kind, message);
  });
  const [{ operations }] = await once(events, "opened");

  const window: Call[] = [];
  let id = 0;
  function call(path: Call["path"], ...args: unknown[]): Promise<unknown> {
    if (window.push({ id: ++id, path, args }) === 1)
      void commitWindow.close().then(() => worker.postMessage(serialize(window.splice(0))));
    return new Promise((resolve, reject) =>
      events.once(String(id), (answer: FromWorker) => {
        if (answer.kind === "result") resolve(answer.result);
        if (answer.kind === "refusal") reject(new Refusal(answer.code, answer.detail, answer.fields));
        if (answer.kind === "fault") reject(answer.error);
      }),
    );
  }

  const nouns = Object.entries<string[]>(operations).map(([noun, names]) => [
    noun,
    Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => call([noun, name], ...args)])),
  ]);
  return {
    ...Object.fromEntries(nouns),
    onCommit: (listener) => events.on("changes", ({ changes }) => listener(changes)),
    onCommitNotice: (listener) => events.on("notice", ({ notice }) => listener(notice)),
    ping: () => call(["ping"]),
    close: () => call(["close"]).then(() => worker.terminate()),
  };
}

/** A broker on SQLite whose core runs on a worker thread. It has no `database` on this one. */
export class WorkerRig extends Rig {
  protected override openCore(): Promise<Core> {
    if (!("folder" in this.storage.place)) throw new Error("The worker opens SQLite only.");
    return coreOnWorker(this.storage.place.folder);
  }
}
