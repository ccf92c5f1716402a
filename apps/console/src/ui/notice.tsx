import { Check, CircleAlert, Clock, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import styles from "./notice.module.css";

export type Tone = "neutral" | "good" | "waiting" | "warning" | "danger";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  good: Check,
  waiting: Clock,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface Props {
  tone?: Tone;
  /** It takes the focus when the control that led to it goes away. */
  isResult?: boolean;
  role?: "alert";
  children: ReactNode;
}

/** A `<b>` inside takes the tone's colour. */
export function Notice({ tone = "neutral", isResult, role, children }: Props): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div
      className={styles.notice}
      data-tone={tone}
      data-result={isResult || undefined}
      tabIndex={isResult ? -1 : undefined}
      role={role}
    >
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

/** Why an action did not happen, in the server's words. */
export function ErrorNotice({ error }: { error: Error | null }): ReactElement | null {
  if (!error) return null;
  return (
    <Notice tone="danger" role="alert">
      {error.message}
    </Notice>
  );
}

/** A ref for a result that may appear below the edge of the screen. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
