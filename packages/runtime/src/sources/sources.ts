import {
  isOtherAddress,
  MOVED_SECRET,
  name as nameSchema,
  type Page,
  Refusal,
  type Source,
  type SourceInput,
  type SourceTest,
} from "@respool/contracts";
import type { SourceRecord, SourceSettings } from "@respool/core";
import { invalid, isoTime, notFound, parseInput, watchMsOf } from "@respool/core";
import { recordDeed } from "../audit/record-deed.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { SentCopies } from "./sent-copies.ts";

const MOST_SOURCES = 100;

function sourceView(source: SourceRecord): Source {
  const { name, settings, status, taken, lastTakenAt, cameBackLate } = source;
  const { password, ...visible } = settings;
  return {
    name,
    ...visible,
    hasPassword: password !== null,
    status: { ...status, since: isoTime(status.since) },
    taken,
    lastTakenAt: isoTime(lastTakenAt),
    watchNowMs: watchMsOf(source),
    cameBackLate,
  };
}

function settingsFrom(input: SourceInput, current: SourceSettings | null): SourceSettings {
  const { type, url, username, queue, errorHeader, originHeader, draining, watchMs, keepSentDays } = input;
  if (input.password === undefined && current?.password && isOtherAddress(current.url, url))
    throw invalid("password", MOVED_SECRET);
  const { password = current?.password ?? null } = input;
  return { type, url, username, password, queue, errorHeader, originHeader, draining, watchMs, keepSentDays };
}

export class Sources {
  readonly sent: SentCopies;
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
    this.sent = new SentCopies(context);
  }

  async list(): Promise<Page<Source>> {
    return { items: (await this.#all()).map(sourceView), nextCursor: null };
  }

  async get(name: string): Promise<Source> {
    return sourceView(await this.#find(name));
  }

  put(
    name: string,
    input: SourceInput,
    actor: string,
    { onlyIfNew = false } = {},
  ): Promise<{ created: boolean }> {
    const { store, clock, workspaceId } = this.#context;
    const change = (current: SourceSettings | null, count: number): SourceSettings => {
      this.#check(name, input);
      if (current && onlyIfNew)
        throw new Refusal(
          "already-exists",
          `A source ${JSON.stringify(name)} exists already. Choose another name.`,
        );
      if (!current && count >= MOST_SOURCES)
        throw new Refusal("invalid", `A workspace can have ${MOST_SOURCES} sources. Detach one first.`);
      return settingsFrom(input, current);
    };
    return store.sources.save(workspaceId, name, change, { actor, now: clock.now() });
  }

  async delete(name: string, actor: string): Promise<void> {
    const { store, clock } = this.#context;
    await store.sources.delete((await this.#find(name)).id, { actor, now: clock.now() });
  }

  /** The source need not exist. If it does, it supplies a password that is omitted. */
  async test(name: string, input: SourceInput, actor: string): Promise<SourceTest> {
    this.#check(name, input);
    const saved = (await this.#all()).find((source) => source.name === name);
    await recordDeed(this.#context, actor, { action: "source.test", target: name });
    return this.#context.sources.test(settingsFrom(input, saved?.settings ?? null));
  }

  #check(name: string, { url }: SourceInput): void {
    parseInput(nameSchema, name, "name");
    const objection = this.#context.sources.objection(url);
    if (objection) throw invalid("url", `cannot be used: ${objection.replace(/\.$/, "")}`);
  }

  #all(): Promise<SourceRecord[]> {
    return this.#context.store.sources.all(this.#context.workspaceId);
  }

  async #find(name: string): Promise<SourceRecord> {
    const source = (await this.#all()).find((one) => one.name === name);
    if (!source) throw notFound("source", name);
    return source;
  }
}
