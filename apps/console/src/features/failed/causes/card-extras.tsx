import { type Cause, causeSize } from "@respool/contracts";
import { lazy, type ReactElement } from "react";
import styles from "./causes.module.css";
import { LazyDisclosure } from "./lazy-disclosure.tsx";

const Breakdown = lazy(async () => ({ default: (await import("./breakdown.tsx")).Breakdown }));
const HandoverForm = lazy(async () => ({ default: (await import("./handover-form.tsx")).HandoverForm }));

export function CardExtras({ cause }: { cause: Cause }): ReactElement {
  return (
    <div className={styles.settings}>
      {causeSize(cause) > 0 && (
        <LazyDisclosure title="Times and values">
          <Breakdown cause={cause} />
        </LazyDisclosure>
      )}
      <LazyDisclosure title="Owner and note" summary={cause.handover?.owner ?? undefined} holdsDraft>
        <HandoverForm cause={cause} />
      </LazyDisclosure>
    </div>
  );
}
