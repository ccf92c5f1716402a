import type { TestServer } from "../start-server.ts";
import { eventually } from "./nodes-for-test.ts";

/** Hands calls to the nodes in turn, and repeats one that fails or whose node is taken out. */
export class LoadBalancer {
  readonly #calls = new Map<TestServer, Set<(why: Error) => void>>();
  #turn = 0;

  constructor(nodes: readonly TestServer[]) {
    for (const node of nodes) this.add(node);
  }

  add(node: TestServer): void {
    this.#calls.set(node, new Set());
  }

  remove(node: TestServer): void {
    for (const giveUp of this.#calls.get(node) ?? []) giveUp(new Error("The node was taken out."));
    this.#calls.delete(node);
  }

  call<Result>(work: (node: TestServer) => Promise<Result>): Promise<Result> {
    return eventually(
      () =>
        new Promise<Result>((resolve, reject) => {
          const chosen = [...this.#calls][this.#turn++ % this.#calls.size];
          if (!chosen) throw new Error("No node is left.");
          const [node, calls] = chosen;
          calls.add(reject);
          work(node)
            .then(resolve, reject)
            .finally(() => calls.delete(reject));
        }),
    );
  }
}
