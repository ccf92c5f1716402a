import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import {
  Button,
  Calendar,
  CalendarCell,
  CalendarGrid,
  Dialog,
  Heading,
  Popover,
} from "react-aria-components";
import { buttonClass } from "../button.tsx";
import fieldStyles from "../field.module.css";
import styles from "./date-time.module.css";

export function CalendarPopover(): ReactElement {
  return (
    <Popover className={fieldStyles.popover} offset={4} placement="bottom start">
      <Dialog className={styles.calendar}>
        <Calendar>
          <div className={styles.month} data-repeatable>
            <Button slot="previous" className={buttonClass({ variant: "quiet" })}>
              <ChevronLeft aria-hidden />
            </Button>
            <Heading level={2} />
            <Button slot="next" className={buttonClass({ variant: "quiet" })}>
              <ChevronRight aria-hidden />
            </Button>
          </div>
          <CalendarGrid>{(date) => <CalendarCell date={date} className={styles.day} />}</CalendarGrid>
        </Calendar>
      </Dialog>
    </Popover>
  );
}
