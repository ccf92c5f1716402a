import { CloudAlert, Inbox, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { QueryResult } from "../api/query.ts";
import { Button } from "./button.tsx";
import { CodeBlock } from "./code-block.tsx";
import styles from "./states.module.css";

/** `what` completes "Loading …" and "Could not load …". */
export function LoadingState({ what }: { what: string }): ReactElement {
  return (
    <div className={styles.loading}>
      <p className="muted">Loading {what}…</p>
      <span />
      <span />
      <span />
    </div>
  );
}

interface ErrorStateProps {
  what: string;
  error: Error;
  onRetry: () => void;
}

export function ErrorState({ what, error, onRetry }: ErrorStateProps): ReactElement {
  return (
    <div className={styles.state} data-tone="danger">
      <CloudAlert aria-hidden />
      <div role="alert">
        <p className={styles.title}>Could not load {what}</p>
        <p className="muted">{error.message}</p>
      </div>
      <Button onPress={onRetry}>Try again</Button>
    </div>
  );
}

interface EmptyStateProps {
  title: string;
  icon?: LucideIcon;
  tone?: "neutral" | "good";
  children?: ReactNode;
  /** The command that would fill the list. */
  command?: string;
  action?: ReactNode;
}

export function EmptyState(props: EmptyStateProps): ReactElement {
  const { title, icon: Icon = Inbox, tone = "neutral", children, command, action } = props;
  return (
    <div className={styles.state} data-tone={tone}>
      <Icon aria-hidden />
      <div>
        <p className={styles.title}>{title}</p>
        {children && <p className="muted">{children}</p>}
      </div>
      {command && <CodeBlock label="Command">{command}</CodeBlock>}
      {action}
    </div>
  );
}

interface LoadedProps<Data> {
  reading: QueryResult<Data>;
  what: string;
  children: (data: Data) => ReactNode;
}

/** Draws the last answer if there ever was one, else the error, else that it is loading. */
export function Loaded<Data>({ reading, what, children }: LoadedProps<Data>): ReactNode {
  if (reading.data !== undefined) return children(reading.data);
  if (reading.error) return <ErrorState what={what} error={reading.error} onRetry={reading.retry} />;
  return <LoadingState what={what} />;
}
