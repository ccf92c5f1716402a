import { type ReactElement, useState } from "react";
import { Button, ButtonRow } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { counted, formatCount } from "../../ui/figures.ts";
import { WhatStays } from "../what-stays.tsx";
import { needsAcknowledgement, needsTarget, TargetChoice } from "./replay-choices.tsx";
import { COMMANDS, type Sending } from "./selection-words.ts";
import { StaleOffer } from "./stale-offer.tsx";
import { needsQueue, type Order } from "./use-selection.ts";

interface Props {
  order: Order;
  onAnswer: (order: Order | null) => void;
}

function DiscardQuestion({ order, onAnswer }: Props): ReactElement {
  const messages = counted(order.messages.length, "message");
  const them = order.messages.length === 1 ? "it" : "them";
  const queues = [...new Set(order.messages.map(({ queue }) => queue ?? "slow subscribers"))];
  return (
    <Dialog title={`Discard ${messages}?`} onClose={() => onAnswer(null)}>
      <p>
        This deletes {messages} of <b>{queues.join(", ")}</b> for good, and cannot be undone.
      </p>
      <WhatStays />
      <ButtonRow align="end">
        <Button onPress={() => onAnswer(null)}>Keep {them}</Button>
        <Button variant="destructive" onPress={() => onAnswer(order)}>
          Discard {messages}
        </Button>
      </ButtonRow>
    </Dialog>
  );
}

function SendQuestion({ verb, order, onAnswer }: Props & { verb: Sending }): ReactElement {
  const [deliverStale, setDeliverStale] = useState(false);
  const [toQueue, setToQueue] = useState<string>();
  const { messages } = order;
  const stale = messages.filter((one) => one.stale).length;
  const homeless = messages.filter(needsQueue).length;
  const going = messages.filter(
    (one) => (deliverStale || !one.stale) && (toQueue || !needsQueue(one)),
  ).length;
  const missing = stale > 0 && !deliverStale ? needsAcknowledgement(verb) : needsTarget(verb);
  const unavailable = going === 0 ? missing : undefined;
  return (
    <Dialog
      title={`${COMMANDS[verb]} ${counted(messages.length, "message")}?`}
      onClose={() => onAnswer(null)}
    >
      <StaleOffer count={stale} value={deliverStale} onChange={setDeliverStale} />
      {homeless > 0 && (
        <>
          <p>
            {counted(homeless, "message")} came from a deleted queue
            {verb === "resubmitted" && " or a slow subscriber"}, and will stay here unless you choose another.
          </p>
          <TargetChoice verb={verb} value={toQueue} onChange={setToQueue} />
        </>
      )}
      <ButtonRow align="end" reasons={[unavailable]}>
        <Button onPress={() => onAnswer(null)}>Cancel</Button>
        <Button
          variant="primary"
          unavailable={unavailable}
          onPress={() => onAnswer({ ...order, deliverStale, toQueue })}
        >
          {COMMANDS[verb]} {going > 0 && going < messages.length && `${formatCount(going)} of `}
          {counted(messages.length, "message")}
        </Button>
      </ButtonRow>
    </Dialog>
  );
}

export function SelectionDialog(props: Props): ReactElement {
  const { verb } = props.order;
  return verb === "discarded" ? <DiscardQuestion {...props} /> : <SendQuestion verb={verb} {...props} />;
}
