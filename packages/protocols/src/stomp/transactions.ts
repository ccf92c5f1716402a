import { LIMITS, Refusal } from "@respool/contracts";
import { invalid, type Publication, sizeInWords } from "@respool/core";
import { type Frame, quoted, required } from "./frame-parser.ts";
import type { Acknowledgement } from "./subscription.ts";

const MOST_OPEN = 100;
/** What a held frame costs in memory beside its bytes. */
const OVERHEAD_BYTES = 256;

interface Transaction {
  publications: Publication[];
  acknowledgements: Acknowledgement[];
  /** What an ABORT must undo. */
  retractions: (() => void)[];
  bytes: number;
}

/** One connection's unfinished transactions ("BEGIN"). They are in memory alone, and so end with it. */
export class Transactions {
  readonly #open = new Map<string, Transaction>();
  #bytes = 0;

  begin(frame: Frame): void {
    const id = required(frame, "transaction");
    if (this.#open.has(id)) throw invalid("transaction", `${quoted(id)} has begun already`);
    if (this.#open.size >= MOST_OPEN)
      throw new Refusal(
        "too-large",
        `A connection may have ${MOST_OPEN} unfinished transactions. Commit some.`,
      );
    this.#open.set(id, { publications: [], acknowledgements: [], retractions: [], bytes: 0 });
    this.#charge(frame);
  }

  holdPublication(frame: Frame, publication: Publication): void {
    if (this.#charge(frame).publications.push(publication) <= LIMITS.batchMessages) return;
    throw new Refusal("too-large", `A transaction may send ${LIMITS.batchMessages} messages. Commit sooner.`);
  }

  holdAcknowledgement(frame: Frame, acknowledgement: Acknowledgement): void {
    const { acknowledgements, retractions } = this.#charge(frame);
    acknowledgements.push(acknowledgement);
    retractions.push(acknowledgement.subscription.promise(acknowledgement));
  }

  abort(frame: Frame): void {
    for (const retract of this.end(frame).retractions) retract();
  }

  end(frame: Frame): Transaction {
    const transaction = this.#find(frame);
    this.#open.delete(required(frame, "transaction"));
    this.#bytes -= transaction.bytes;
    return transaction;
  }

  #find(frame: Frame): Transaction {
    const id = required(frame, "transaction");
    const transaction = this.#open.get(id);
    if (!transaction) throw invalid("transaction", `${quoted(id)} has not begun, or has ended`);
    return transaction;
  }

  #charge(frame: Frame): Transaction {
    const transaction = this.#find(frame);
    const bytes = frame.headBytes + frame.body.length + OVERHEAD_BYTES;
    transaction.bytes += bytes;
    this.#bytes += bytes;
    if (this.#bytes <= LIMITS.batchBytes) return transaction;
    const limit = sizeInWords(LIMITS.batchBytes);
    throw new Refusal(
      "too-large",
      `A connection's unfinished transactions may hold ${limit}. Commit sooner.`,
    );
  }
}
