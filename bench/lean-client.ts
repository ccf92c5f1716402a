import type { TestServer } from "@respool/testing/start-server";
import { Pool } from "undici";

/** Calls the default workspace with less CPU than `fetch`, as the client shares the machine with the server. */
export class LeanClient {
  readonly #pool: Pool;
  readonly #headers: Record<string, string>;

  constructor(server: TestServer) {
    this.#pool = new Pool(new URL(server.url).origin);
    this.#headers = { authorization: `Bearer ${server.adminToken}`, "content-type": "application/json" };
  }

  async call<Answer>(method: string, path: string, body?: object | Buffer): Promise<Answer> {
    const response = await this.#pool.request({
      method,
      path: `/api/v1/workspaces/default${path}`,
      headers: this.#headers,
      body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${await response.body.text()}`);
    return (await response.body.json()) as Answer;
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
