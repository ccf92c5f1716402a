import type { Session } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import type { OpenCall } from "@respool/runtime";
import type { Response } from "express";

/** Emitted by a response whose caller has lost access. */
export const ACCESS_ENDED = "access-ended";

/** Whether a request may still go on. A long poll, an upload or a download can outlast its caller's access. */
export class CallAccess implements OpenCall {
  readonly caller: Session;
  ended: Refusal | null = null;
  isDownloading = false;
  readonly #authorise: (caller: Session) => void;
  readonly #response: Response;

  constructor(caller: Session, authorise: (caller: Session) => void, response: Response) {
    this.caller = caller;
    this.#authorise = authorise;
    this.#response = response;
  }

  validate(current: Session): Refusal | null {
    try {
      this.#authorise(current);
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  end(why: Refusal): void {
    this.ended ??= why;
    // Ending a download in good order would pass half of it off as the whole.
    if (this.isDownloading) this.#response.destroy();
    else this.#response.emit(ACCESS_ENDED);
  }
}
