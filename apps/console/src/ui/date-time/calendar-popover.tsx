import type { CalendarDate } from "@internationalized/date";
import { CalendarDays, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import {
  Button,
  Calendar,
  CalendarCell,
  CalendarGrid,
  Dialog,
  DialogTrigger,
  Heading,
  I18nProvider,
  Popover,
} from "react-aria-components";
import { buttonClass } from "../button.tsx";
import fieldStyles from "../field.module.css";
import styles from "./date-time.module.css";

interface Props {
  label: string;
  value: CalendarDate | null;
  onChange: (day: CalendarDate) => void;
}

export function CalendarPopover({ label, value, onChange }: Props): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const pick = (day: CalendarDate): void => {
    setIsOpen(false);
    onChange(day);
  };
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setIsOpen}>
      <Button aria-label={`Calendar ${label}`} className={buttonClass({ variant: "quiet", size: "small" })}>
        <CalendarDays aria-hidden />
      </Button>
      <Popover className={fieldStyles.popover} offset={4} placement="bottom end">
        <Dialog className={styles.calendar}>
          <I18nProvider locale="en-CA">
            <Calendar autoFocus firstDayOfWeek="mon" value={value} onChange={pick}>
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
          </I18nProvider>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
