import { type ReactElement, useEffect, useRef, useState } from "react";
import { announce } from "./announce.ts";
import type { DialogEnds } from "./form.tsx";
import styles from "./layout.module.css";
import { Notice } from "./notice.tsx";

interface Props {
  text: string | null;
  /** A dialog is open over it. */
  isCovered: boolean;
}

/** What came of the last action, above the table. */
export function Outcome({ text, isCovered }: Props): ReactElement | null {
  const ref = useRef<HTMLDivElement>(null);
  // A dialog that came with the address has no control to hand the focus back to. Others do so in the first frame.
  useEffect(() => {
    if (text === null || isCovered) return undefined;
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => {
        if (document.activeElement !== document.body) return;
        ref.current?.querySelector<HTMLElement>("[data-result]")?.focus();
      });
    });
    return () => cancelAnimationFrame(frame);
  }, [text, isCovered]);
  if (text === null) return null;
  return (
    <div ref={ref} className={styles.outcome}>
      <Notice tone="good" isResult>
        {text}
      </Notice>
    </div>
  );
}

export interface RowDialogs<Target> extends DialogEnds {
  /** The row that a dialog is open for. */
  target: Target | null;
  open: (target: Target) => void;
  /** The row just removed. The focus may return to it before the list is new, which would hold it there. */
  dismissed: ReadonlySet<string>;
  outcome: string | null;
}

/** The dialogs over a table. `closeOther` closes one that is not a row's, and so is open by the URL. */
export function useRowDialogs<Target>(
  removedKeys: (target: Target) => string[],
  closeOther?: () => void,
): RowDialogs<Target> {
  const [target, setTarget] = useState<Target | null>(null);
  const [outcome, setOutcome] = useState<string | null>(null);
  const [dismissed, setDismissed] = useState<ReadonlySet<string>>(new Set());
  const onClose = (): void => (target ? setTarget(null) : closeOther?.());
  const onDone = (text: string): void => {
    onClose();
    setDismissed(new Set(target ? removedKeys(target) : []));
    setOutcome(text);
    announce(text);
  };
  return { target, open: setTarget, onDone, onClose, dismissed, outcome };
}
