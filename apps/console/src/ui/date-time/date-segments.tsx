import {
  Fragment,
  type KeyboardEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import styles from "./date-time.module.css";
import { type Digits, PARTS, typeText } from "./typed-time.ts";

export interface Edit {
  digits: Digits;
  hasStrayText?: boolean;
  /** Half of a number has been erased, and what is left is not what anyone means. */
  isMidway?: boolean;
}

interface Props {
  label: string;
  describedBy: string;
  digits: Digits;
  /** Where the arrow keys begin in a blank part. */
  today: Digits;
  isInvalid: boolean;
  onEdit: (edit: Edit) => void;
  /** Takes a pasted text as a whole, or returns false to have it typed. */
  onPaste: (text: string) => boolean;
  /** The focus has left, or Enter was pressed. */
  onFinish: () => void;
}

/** react-aria's segments turn a month 13 into 3, and 31 November into another day. These keep what is typed. */
export function DateSegments(props: Props): ReactElement {
  const { label, describedBy, digits, today, isInvalid, onEdit, onPaste, onFinish } = props;
  const ref = useRef<HTMLDivElement>(null);
  const cursor = useRef({ index: 0, isFresh: true });
  const [focused, setFocused] = useState<number | null>(null);

  const segmentAt = (index: number) => ref.current?.querySelectorAll<HTMLElement>("[role=spinbutton]")[index];
  const begin = (index: number): void => {
    cursor.current = { index, isFresh: true };
    setFocused(index);
  };
  const type = (text: string): void => {
    const typed = typeText({ ...cursor.current, digits }, text);
    segmentAt(typed.index)?.focus();
    cursor.current = typed;
    onEdit(typed);
  };
  const erase = (index: number, isWhole: boolean): void => {
    if (!digits[index] && !isWhole) segmentAt(index - 1)?.focus();
    else cursor.current = { index, isFresh: false };
    const left = isWhole ? "" : (digits[index]?.slice(0, -1) ?? "");
    onEdit({ digits: digits.with(index, left), isMidway: left !== "" });
  };

  // A phone's keyboard names no keys, and React's onBeforeInput does not hear of deletions.
  const takeInput = useEffectEvent((event: InputEvent) => {
    event.preventDefault();
    if (event.inputType === "insertText") type(event.data ?? "");
    else if (event.inputType.startsWith("delete") && focused !== null)
      erase(focused, event.inputType !== "deleteContentBackward");
  });
  useEffect(() => {
    const listening = new AbortController();
    ref.current?.addEventListener("beforeinput", (event) => takeInput(event), listening);
    return () => listening.abort();
  }, []);

  const takeKey = (
    event: KeyboardEvent<HTMLElement>,
    { min, max }: (typeof PARTS)[number],
    index: number,
  ) => {
    const step = (by: number): void => {
      const next = digits[index] ? Number(digits[index]) + by : Number(index < 3 ? today[index] : 0);
      const wrapped = next > max ? min : next < min ? max : next;
      begin(index);
      onEdit({ digits: digits.with(index, String(wrapped).padStart(2, "0")) });
    };
    const acts: Record<string, () => void> = {
      ArrowLeft: () => segmentAt(index - 1)?.focus(),
      ArrowRight: () => segmentAt(index + 1)?.focus(),
      ArrowUp: () => step(1),
      ArrowDown: () => step(-1),
      Backspace: () => erase(index, false),
      Delete: () => erase(index, true),
      Enter: () => {
        flushSync(onFinish);
        ref.current?.closest("form")?.requestSubmit();
      },
    };
    const act = acts[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  };

  return (
    <div ref={ref} className={styles.segments}>
      {PARTS.map((part, index) => {
        const typed = digits[index] ?? "";
        const text = (index === focused || !typed ? typed : typed.padStart(2, "0")) || part.blank;
        return (
          <Fragment key={part.name}>
            <span aria-hidden>{part.before}</span>
            <span
              role="spinbutton"
              tabIndex={0}
              contentEditable
              suppressContentEditableWarning
              inputMode="numeric"
              spellCheck={false}
              aria-label={`${part.name}, ${label}`}
              aria-describedby={index === 0 || isInvalid ? describedBy : undefined}
              aria-invalid={isInvalid || undefined}
              aria-valuemin={part.min}
              aria-valuemax={part.max}
              aria-valuenow={typed ? Number(typed) : undefined}
              aria-valuetext={typed || "Empty"}
              data-placeholder={!typed || undefined}
              onFocus={() => begin(index)}
              onPointerDown={() => begin(index)}
              onBlur={({ relatedTarget }) => {
                if (ref.current?.contains(relatedTarget)) return;
                setFocused(null);
                onFinish();
              }}
              onKeyDown={(event) => takeKey(event, part, index)}
              onPaste={(event) => {
                event.preventDefault();
                const pasted = event.clipboardData.getData("text").trim();
                if (!onPaste(pasted)) type(pasted);
              }}
              // An input method writes into the element, and cannot be stopped.
              onCompositionEnd={({ currentTarget, data }) => {
                currentTarget.textContent = text;
                type(data.normalize("NFKC"));
              }}
            >
              {text}
            </span>
          </Fragment>
        );
      })}
    </div>
  );
}
