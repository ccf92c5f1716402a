import { type ReactElement, type ReactNode, type Ref, useState } from "react";
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from "react-aria-components";
import styles from "./button.module.css";
import { SharedReasons, useReason } from "./reasons.tsx";
import { followKeyGuard } from "./repeat-guard.ts";

export interface ButtonLook {
  variant?: "plain" | "primary" | "danger" | "destructive" | "quiet";
  size?: "normal" | "small";
}

interface ButtonProps extends ButtonLook, Omit<AriaButtonProps, "isDisabled" | "isPending" | "className"> {
  /** Why it cannot be used. It stays focusable, and the reason is written beside it. */
  unavailable?: string;
  /** Ignores presses while its request is on the way. */
  isBusy?: boolean;
  className?: string;
  ref?: Ref<HTMLButtonElement>;
}

/** Gives a link the look of a button. */
export function buttonClass({ variant = "plain", size = "normal" }: ButtonLook = {}): string {
  return [styles.button, styles[variant], styles[size]].filter(Boolean).join(" ");
}

export function Button(props: ButtonProps): ReactElement {
  const { variant, size, unavailable, isBusy = false, className = "", onPress, ...rest } = props;
  const reason = useReason(unavailable);
  const isOff = isBusy || unavailable !== undefined;
  // It must not look ready while a second Enter is ignored: after its own press, or one that gave it the focus.
  const [isResting, setIsResting] = useState(false);
  return (
    <>
      <AriaButton
        {...rest}
        className={`${buttonClass({ variant, size })} ${className}`}
        aria-disabled={isOff || isResting || undefined}
        aria-describedby={reason.id ?? rest["aria-describedby"]}
        data-busy={isBusy || (isResting && !isOff) || undefined}
        onFocus={(event) => {
          followKeyGuard(setIsResting);
          rest.onFocus?.(event);
        }}
        onPress={(event) => {
          if (event.pointerType === "keyboard") followKeyGuard(setIsResting);
          if (!isOff) onPress?.(event);
        }}
        // Enter in a field clicks the form's submit button, whatever aria-disabled says.
        onClick={isOff ? (event) => event.preventDefault() : undefined}
      />
      {reason.note}
    </>
  );
}

interface ButtonRowProps {
  /** The `unavailable` texts of the buttons inside, so that each is written once. */
  reasons?: readonly (string | undefined)[];
  align?: "start" | "end";
  children: ReactNode;
}

/** Buttons side by side, and at full width on a phone. */
export function ButtonRow({ reasons = [], align = "start", children }: ButtonRowProps): ReactElement {
  return (
    <div className={styles.group}>
      <SharedReasons reasons={reasons}>
        <div className={styles.row} data-align={align}>
          {children}
        </div>
      </SharedReasons>
    </div>
  );
}
