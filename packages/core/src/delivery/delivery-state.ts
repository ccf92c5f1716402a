// What delivery keeps on a queue's record, as JSON. The rules that change it are in the `output-*` and `suspect*` files.

export interface OutputHealth {
  /** Transient or `permission-lost` answers in a row, but for those that were their message's own fault. */
  badAnswers: number;
  down: Outage | null;
  slowed?: Slowdown;
  /** While there is a pace: the turn that the last send took. */
  lastTurnAt?: number;
  lastDelivered?: LastDelivered;
  search?: Search;
  doubts?: AttemptInDoubt[];
  /** Since the last delivery, a message that was overtaken has had a bad answer. */
  hasBadMessages?: boolean;
}

export const HEALTHY: OutputHealth = { badAnswers: 0, down: null };

export interface Outage {
  since: number;
  /** The start of the give-up clock, in the workspace's running time. */
  waitFrom: number;
  error: string;
  probes: number;
  answeredAt: number;
  nextProbeAt: number;
  /** Probes take turns, so that one bad message cannot keep the output down: the next lies beyond this. */
  probedPosition: number | null;
  /** An operator is waiting for the next probe. */
  urgent: boolean;
}

/** The destination has asked for less, and the output looks for the rate that it takes. */
export interface Slowdown {
  since: number;
  /** `since`, in the workspace's running time. */
  waitFrom: number;
  error: string;
  perSecond: number;
  /** The rate that was last too much, or null while none is known. */
  tooMuch: number | null;
  refusedAt: number;
  /** Nothing is sent before this. */
  resumeAt: number;
  /** The pauses since the last delivery, and when the first began, in running time. */
  stall: { pauses: number; waitFrom: number } | null;
}

export interface Sent {
  position: number;
  sentAt: number;
}

/** Of the messages that were delivered, the one that was sent last. */
export type LastDelivered = Sent & { mark: number };

export interface Search {
  /** How many have been picked from all over the queue, and the mark of the newest of them. */
  picks: number;
  newestMark: number;
  /** The position of the first that was delivered. Its neighbours go next. */
  foundAt: number | null;
  /** Those from the front that are in flight meanwhile. If one is delivered, the bad ones are behind us. */
  frontIds: number[];
  /** With room for one message only, the front and the neighbours take turns. */
  isFrontNext: boolean;
}

/** One attempt of the entry `id`. */
export interface AttemptInDoubt extends Sent {
  id: number;
}

/** What a queue remembers of the messages that its consumers lost. */
export interface Losses {
  run: Run | null;
  /** The next message is the first from this position on, and goes alone. */
  probeFrom: number | null;
  /** When the last lease ran out. */
  lapsedAt: number | null;
  trial: ReceiptTrial | null;
  /** The queue's last mark, when an acknowledgement left only a few messages. */
  leftOverThrough?: number;
}

/** The messages lost alone since the last acknowledgement. */
export interface Run {
  delivered: number;
  /** Null once there are several: an outage. */
  entryId: number | null;
  isOnlyChoice: boolean;
  since: number;
  lastAt: number;
  passing?: Passing;
}

/** How a queue that keeps order tries a later message. It does so ever more rarely, as one that is answered fails all before it. */
export interface Passing {
  /** How many later messages have been tried. */
  tried: number;
  /** How often the first must yet be lost. At 0 a later one goes next. */
  lossesToGo: number;
  gap: number;
  /** The later message that is out. */
  entryId: number | null;
  error: string;
}

/** How suspects go out to consumers that settle by receipt. A socket has its `DeliveryWindow` for this. */
export interface ReceiptTrial {
  /** How many suspects may be in flight. */
  window: number;
  widenAt: number;
  /** Until then, a suspect that went alone is joined by no other, and the consumer `blocked` gets nothing at all. */
  aloneUntil: number;
  blocked: string | null;
  /** Until then, a suspect waits for what is in flight to be settled. */
  drainUntil: number | null;
}

/** One that holds messages, and has settled none for the queue's `ackTimeoutMs`. */
export interface StuckConsumer {
  /** The node that has its connection, or has seen it extend. */
  holder: string;
  name: string;
  held: number;
  since: number;
}
