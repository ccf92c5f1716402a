import type { ProblemCode } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { Clock } from "../clock.ts";
import type { Channel, PeerBus } from "./peer-bus.ts";

const ANSWER_WITHIN_MS = 2_000;

type Outcome<Answer> = { answer: Answer } | { code: ProblemCode; detail: string };
type Message<Request, Answer> = { number: number } & ({ asked: Request } | Outcome<Answer>);

const SILENCE = { code: "unavailable", detail: "That node does not answer. Try again shortly." } as const;

/** Something that one node can ask another. Both sides must be JSON. */
export class Rpc<Request, Answer> {
  readonly #bus: PeerBus;
  readonly #clock: Clock;
  readonly #channel: Channel<Message<Request, Answer>>;
  readonly #open = new Map<number, { node: string; end(outcome: Outcome<Answer>): void }>();
  #asked = 0;

  constructor(
    { bus, clock }: { bus: PeerBus; clock: Clock },
    name: string,
    answer: (asked: Request) => Promise<Answer> | Answer,
  ) {
    this.#bus = bus;
    this.#clock = clock;
    const outcomeOf = async (asked: Request): Promise<Outcome<Answer>> => {
      try {
        return { answer: await answer(asked) };
      } catch (error) {
        return error instanceof Refusal ? { code: error.code, detail: error.message } : SILENCE;
      }
    };
    this.#channel = bus.channel<Message<Request, Answer>>(name, {
      onMessage: (from, message) => {
        const { number } = message;
        if ("asked" in message)
          void outcomeOf(message.asked).then((outcome) => this.#channel.post(from, { number, ...outcome }));
        else this.#open.get(number)?.end(message);
      },
      onLeave: (gone) => {
        for (const { node, end } of this.#open.values()) if (node === gone) end(SILENCE);
      },
    });
  }

  /** Throws the other's refusal, or `unavailable`. */
  call(node: string, asked: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const number = ++this.#asked;
      const end = (outcome: Outcome<Answer>): void => {
        cancelTimer();
        this.#open.delete(number);
        if ("code" in outcome) reject(new Refusal(outcome.code, outcome.detail));
        else resolve(outcome.answer);
      };
      const cancelTimer = this.#clock.after(ANSWER_WITHIN_MS, () => end(SILENCE));
      this.#open.set(number, { node, end });
      if (!this.#channel.post(node, { number, asked })) end(SILENCE);
    });
  }

  /** The answers of those that give one in time. */
  async callAll(asked: Request): Promise<Answer[]> {
    const results = await Promise.allSettled(this.#bus.peers.map((node) => this.call(node, asked)));
    return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  }
}
