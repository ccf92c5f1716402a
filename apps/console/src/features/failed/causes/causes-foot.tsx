import { type CausePage, causeSize, LIMITS } from "@respool/contracts";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Button } from "../../../ui/button.tsx";
import { counted, formatCount } from "../../../ui/figures.ts";
import styles from "./causes.module.css";

const MORE_AT_ONCE = 100;

interface Props {
  page: CausePage;
  onShow: (causes: number) => void;
}

/** Accounts for the failures that the bars do not show. */
export function CausesFoot({ page, onShow }: Props): ReactElement | null {
  const shown = page.items.length;
  const hidden = page.causes - shown;
  if (hidden > 0 && shown < LIMITS.pageItems) {
    return (
      <div className={styles.foot} data-row>
        <Button onPress={() => onShow(Math.min(shown + MORE_AT_ONCE, LIMITS.pageItems))}>
          Show {counted(Math.min(hidden, MORE_AT_ONCE), "more cause")}
        </Button>
      </div>
    );
  }

  const rest = page.total - page.items.reduce((sum, cause) => sum + causeSize(cause), 0);
  if (rest <= 0) return null;
  const where =
    hidden > 0 ? `in ${counted(hidden, "smaller cause")}` : "in queues that do not group failures";
  return (
    <p className={styles.foot}>
      <span>
        {formatCount(rest)} {rest === 1 ? "is" : "are"} {where}.{" "}
        <Link from="/w/$workspace/failed" search={({ queue }) => ({ queue, view: "all" })}>
          List every message
        </Link>
      </span>
    </p>
  );
}
