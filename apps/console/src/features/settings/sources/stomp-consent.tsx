import type { ReactElement } from "react";
import { Notice } from "../../../ui/notice.tsx";
import { Checkbox } from "../../../ui/toggles.tsx";

interface Props {
  isGiven: boolean;
  onChange: (isGiven: boolean) => void;
}

export function StompConsent({ isGiven, onChange }: Props): ReactElement {
  return (
    <Notice tone="warning">
      <p>
        <b>STOMP changes JMS messages in ways that Respool cannot see.</b> A number or boolean property is
        replayed as a string, so a selector on it may no longer match, and JMSXGroupID is lost.
      </p>
      <Checkbox
        label="I accept these changes to replayed messages"
        isSelected={isGiven}
        onChange={onChange}
      />
    </Notice>
  );
}
