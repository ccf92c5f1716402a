import { equal } from "node:assert";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";

export type StompHeaders = Record<string, string>;

export interface StompFrame {
  command: string;
  /** As on the wire, with their escapes. */
  lines: string[];
  headers: StompHeaders;
  body: Buffer;
  text: string;
}

/** Escapes nothing, and adds no `content-length`. */
export function stompFrame(command: string, headers: StompHeaders = {}, body: string | Buffer = ""): Buffer {
  const lines = Object.entries(headers).map(([name, value]) => `${name}:${value}\n`);
  return Buffer.concat([Buffer.from(`${command}\n${lines.join("")}\n`), Buffer.from(body), Buffer.of(0)]);
}

/** A STOMP client for tests in which the exact bytes matter. It shares no code with the server. */
export class StompWire {
  readonly socket: Socket;
  readonly closed: Promise<unknown>;
  /** The line ends that came between frames. */
  beats = 0;
  readonly #frames: StompFrame[] = [];
  #unread: Buffer = Buffer.alloc(0);
  #receipts = 0;
  #wake = (): void => undefined;

  constructor(server: { ports: { stomp: number } }, ca?: Buffer) {
    const address = { host: "127.0.0.1", port: server.ports.stomp };
    this.socket = (ca ? connectTls({ ...address, ca }) : connect(address)).setNoDelay();
    this.closed = new Promise((resolve) => this.socket.on("close", resolve)).then(() => this.#wake());
    this.socket.on("data", (chunk) => this.#read(chunk)).on("error", () => undefined);
  }

  write(command: string, headers?: StompHeaders, body?: string | Buffer): void {
    this.socket.write(stompFrame(command, headers, body));
  }

  /** The first frame not yet taken; with `command`, the first of that kind. */
  async next(command?: string): Promise<StompFrame> {
    for (;;) {
      const index = this.#frames.findIndex((frame) => !command || frame.command === command);
      const [frame] = index === -1 ? [] : this.#frames.splice(index, 1);
      if (frame) return frame;
      if (this.socket.closed)
        throw new Error(`Closed with no ${command ?? "frame"}: ${this.#frames.map(({ text }) => text)}`);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  async messages(count: number): Promise<StompFrame[]> {
    const frames: StompFrame[] = [];
    while (frames.length < count) frames.push(await this.next("MESSAGE"));
    return frames;
  }

  /** Sends a frame, and waits for its receipt. */
  async ask(command: string, headers: StompHeaders = {}, body?: string | Buffer): Promise<void> {
    const receipt = `r${++this.#receipts}`;
    this.write(command, { ...headers, receipt }, body);
    equal((await this.next("RECEIPT")).headers["receipt-id"], receipt);
  }

  /** Sends a frame that must end the connection, and gives the words of the ERROR that names its receipt. */
  async refusal(command: string, headers: StompHeaders = {}, body?: string | Buffer): Promise<string> {
    this.write(command, { ...headers, receipt: "refused" }, body);
    const error = await this.next("ERROR");
    equal(error.headers["receipt-id"], "refused");
    await this.closed;
    return error.text;
  }

  /** Takes the frames that have come, once the server has had its say about all that was sent. */
  async rest(): Promise<StompFrame[]> {
    await this.ask("SEND", { destination: "/topic/nobody/listens", persistent: "true" });
    return this.#frames.splice(0);
  }

  async drop(): Promise<void> {
    this.socket.destroy();
    await once(this.socket, "close");
  }

  #read(chunk: Buffer): void {
    let bytes = Buffer.concat([this.#unread, chunk]);
    for (;;) {
      for (; bytes[0] === 10; bytes = bytes.subarray(1)) this.beats += 1;
      const headEnd = bytes.indexOf("\n\n");
      if (headEnd === -1) break;
      const [command = "", ...lines] = bytes.toString("utf8", 0, headEnd).split("\n");
      const pairs = lines.map((line) => [
        line.slice(0, line.indexOf(":")),
        line.slice(line.indexOf(":") + 1),
      ]);
      const headers: StompHeaders = Object.fromEntries(pairs.reverse());
      const end = headEnd + 2 + Number(headers["content-length"] ?? 0);
      if (end >= bytes.length) break;
      equal(bytes[end], 0);
      const body = bytes.subarray(headEnd + 2, end);
      this.#frames.push({ command, lines, headers, body, text: body.toString() });
      bytes = bytes.subarray(end + 1);
    }
    this.#unread = bytes;
    this.#wake();
  }
}
