import type { ReplayLogSettings } from "@respool/contracts";
import type { LogRow } from "@respool/store";

export interface LogDefinition {
  settings: ReplayLogSettings;
  subscriptions: string[];
}

/** What a replay needs of a logged message, so that it reads no body. */
export type Logged = LogRow;

/** A place in the log, with all that was ever logged before it. Two of them count what lies between. */
export interface LogPlace {
  /** The messages beyond the place have ids above this. */
  afterId: number;
  messagesBefore: number;
  bytesBefore: number;
}
