import type { LeftMessages } from "@respool/contracts";
import type { ReactElement } from "react";
import { counted } from "../../../ui/figures.ts";
import { Notice } from "../../../ui/notice.tsx";
import styles from "./left-messages.module.css";

export function LeftNotice({ left, queue }: { left: LeftMessages; queue: string }): ReactElement {
  const isOne = left.count === 1;
  return (
    <Notice tone="warning">
      <p>
        <b>
          {counted(left.count, "message")} {isOne ? "stays" : "stay"} in {queue}.
        </b>{" "}
        Respool could not replay {isOne ? "it" : "them"} unchanged, so handle {isOne ? "it" : "them"} there.
      </p>
      <ul className={styles.reasons}>
        {left.reasons.map(({ count, reason }) => (
          <li key={reason}>
            {counted(count, "message")} {reason}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
