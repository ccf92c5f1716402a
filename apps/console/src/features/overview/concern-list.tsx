import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { type ReactElement, type ReactNode, useId, useState } from "react";
import { useSteadyRows } from "../../ui/use-steady-rows.ts";
import type { Concern } from "./concern.ts";
import styles from "./concern-list.module.css";

function Row({ concern, isGone }: { concern: Concern; isGone: boolean }): ReactElement {
  const { icon: Icon, tone, title, detail, quote, action, link } = concern;
  const id = useId();
  // A screen reader would read the link again at each change of a count in it.
  const [focusedName, setFocusedName] = useState<string>();
  return (
    <li data-row data-tone={isGone ? "neutral" : tone}>
      <Icon aria-hidden />
      <div>
        <Link
          {...link}
          aria-label={focusedName}
          aria-describedby={id}
          onFocus={() => setFocusedName(title)}
          onBlur={() => setFocusedName(undefined)}
        >
          {title}
        </Link>
        <div id={id}>
          <p className="muted">{isGone ? "This has passed." : detail}</p>
          {quote && !isGone && <p className={styles.quote}>{quote}</p>}
        </div>
        {action && !isGone && <div className={styles.action}>{action}</div>}
      </div>
      <ChevronRight aria-hidden />
    </li>
  );
}

export function ConcernList({
  concerns,
  empty,
}: {
  concerns: readonly Concern[];
  empty: ReactNode;
}): ReactNode {
  const { rows, holdProps } = useSteadyRows(concerns, { keyOf: ({ key }) => key });
  if (rows.length === 0) return <div className={styles.empty}>{empty}</div>;
  return (
    <ol className={styles.list} {...holdProps}>
      {rows.map(({ key, item, isGone }) => (
        <Row key={key} concern={item} isGone={isGone} />
      ))}
    </ol>
  );
}
