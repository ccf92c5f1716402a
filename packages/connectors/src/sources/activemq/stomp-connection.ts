import type { Socket } from "node:net";
import type { HeaderPairs, SourceSettings } from "@respool/core";
import { type AddressGuard, hostOf } from "../../network/address-guard.ts";
import { faultText } from "../../network/fault-text.ts";
import { guardedSocket, startTls } from "../../network/guarded-socket.ts";
import { type Frame, frameBytes } from "./frame.ts";
import { FrameReader } from "./frame-reader.ts";

const BEAT_MS = 10_000;
const MISSED_BEATS = 3;
// Often, as they tell a broker that holds a request back from one that is gone.
const THEIR_BEAT_MS = 1_000;
const WRONG_PASSWORD = /^User name .* or password is invalid/;

/** ActiveMQ's answer to one frame. The connection may live on. */
export class ErrorFrame extends Error {}

interface Request {
  resolve(): void;
  reject(error: Error): void;
}

interface Listener {
  message?(frame: Frame): void;
  lost?(error: Error): void;
}

/** Other brokers name queues and dead letters in other ways, and may take a browser for a consumer. */
function validateServer(server = ""): string | null {
  if (server.startsWith("ActiveMQ/")) return null;
  const name = /artemis/i.test(server)
    ? "ActiveMQ Artemis"
    : server.slice(0, 100) || "a server that gives no name";
  return `it is ${name}, which is not supported. A source of this type must be ActiveMQ Classic`;
}

/**
 * One STOMP 1.2 connection, with one request at a time. It does not use stompjs, which trims header values, unescapes
 * `C:\\new` to a line break, and believes `content-length`: a replay must not change a message.
 */
export class StompConnection {
  readonly opened: Promise<void>;
  readonly #url: URL;
  readonly #socket: Socket;
  readonly #reader = new FrameReader();
  readonly #listener: Listener;
  #request: Request | null = null;
  #beats: NodeJS.Timeout | undefined;
  #silentBeats = 0;
  #beatsHeard = 0;
  #fault: Error | null = null;

  constructor(
    settings: Pick<SourceSettings, "url" | "username" | "password">,
    guard: AddressGuard,
    listener: Listener = {},
  ) {
    this.#url = new URL(settings.url);
    this.#listener = listener;
    this.#socket = this.#openSocket(guard).on("data", (chunk: Buffer) => {
      this.#silentBeats = 0;
      if (chunk.every((byte) => byte === 0x0a)) this.#beatsHeard += 1;
      try {
        for (const frame of this.#reader.read(chunk)) this.#onFrame(frame);
      } catch (error) {
        this.#lose((error as Error).message);
      }
    });
    const { username, password } = settings;
    this.opened = this.#awaitReply("CONNECT", [
      ["accept-version", "1.2"],
      ["host", hostOf(this.#url)],
      // ActiveMQ allows no lateness at all, so it is promised fewer beats than it gets.
      ["heart-beat", `${BEAT_MS * MISSED_BEATS},${THEIR_BEAT_MS}`],
      ...(username === null
        ? []
        : ([
            ["login", username],
            ["passcode", password ?? ""],
          ] as const)),
    ]);
  }

  get isOpen(): boolean {
    return this.#beats !== undefined && !this.#fault;
  }

  get browsePrefix(): string {
    return this.#reader.browsePrefix;
  }

  /** The broker is alive, and has not answered the request under way. */
  get isKeptWaiting(): boolean {
    return this.#request !== null && this.#beatsHeard >= 2;
  }

  /** Resolves with the receipt. Rejects with a `ErrorFrame`, or with why the connection ended. */
  request(command: string, headers: HeaderPairs, body?: Buffer): Promise<void> {
    return this.#awaitReply(command, [["receipt", "1"], ...headers], body);
  }

  send(command: string, headers: HeaderPairs, body?: Buffer): void {
    if (!this.#fault) this.#socket.write(frameBytes(command, headers, body));
  }

  close(): void {
    if (this.isOpen) this.send("DISCONNECT", []);
    this.#lose("closed");
  }

  #awaitReply(command: string, headers: HeaderPairs, body?: Buffer): Promise<void> {
    if (this.#fault) return Promise.reject(this.#fault);
    return new Promise((resolve, reject) => {
      this.#beatsHeard = 0;
      this.#request = { resolve, reject };
      this.send(command, headers, body);
    });
  }

  #openSocket(guard: AddressGuard): Socket {
    const isTls = this.#url.protocol === "stomp+ssl:";
    const watch = (socket: Socket): Socket =>
      socket
        .on("error", (error) => this.#lose(faultText(error)))
        .on("end", () => this.#lose("connection closed by the other side"));
    const socket = watch(guardedSocket(this.#url, isTls ? 61_612 : 61_613, guard).connect(0));
    return !isTls || socket.destroyed ? socket : watch(startTls(socket, this.#url));
  }

  #onFrame(frame: Frame): void {
    if (this.#fault) return;
    const { command } = frame;
    const headers = new Map(frame.headers);
    const text = headers.get("message") ?? "an error without a text";
    const fault = command === "CONNECTED" && validateServer(headers.get("server"));
    if (fault) this.#lose(fault);
    else if (command === "MESSAGE") this.#listener.message?.(frame);
    else if (command === "RECEIPT") this.#takeRequest()?.resolve();
    else if (command === "CONNECTED" && headers.get("version") === "1.2") {
      this.#startBeats(Number.parseInt(headers.get("heart-beat") ?? "0", 10));
      this.#takeRequest()?.resolve();
    } else if (command !== "ERROR") this.#lose("the other side does not speak STOMP 1.2");
    else if (headers.has("receipt-id")) this.#takeRequest()?.reject(new ErrorFrame(text));
    else this.#lose(WRONG_PASSWORD.test(text) ? "ActiveMQ refused the user name or password" : text);
  }

  #takeRequest(): Request | null {
    const request = this.#request;
    this.#request = null;
    return request;
  }

  /** In real time, whatever the injected clock says, as that is what the other side keeps. */
  #startBeats(promisedMs: number): void {
    const allowed = promisedMs > 0 ? MISSED_BEATS * Math.ceil(promisedMs / BEAT_MS) : Infinity;
    this.#beats ??= setInterval(() => {
      this.#silentBeats += 1;
      if (this.#silentBeats > allowed) this.#lose("no heart-beat");
      else this.#socket.write("\n");
    }, BEAT_MS);
  }

  #lose(why: string): void {
    if (this.#fault) return;
    const what = this.isOpen ? "Lost the connection to" : "Cannot connect to";
    this.#fault = new Error(`${what} ${this.#url.host}: ${why}`);
    clearInterval(this.#beats);
    this.#socket.destroy();
    this.#request?.reject(this.#fault);
    this.#listener.lost?.(this.#fault);
  }
}
