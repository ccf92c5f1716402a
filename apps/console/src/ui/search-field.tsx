import { type ReactElement, useEffect, useEffectEvent, useState } from "react";
import { TextField } from "./text-field.tsx";

const TYPING_PAUSE_MS = 300;

interface Props {
  label: string;
  value: string;
  /** Called when the typing pauses, without the spaces around the text. */
  onSearch: (text: string) => void;
  maxLength?: number;
}

export function SearchField({ label, value, onSearch, maxLength }: Props): ReactElement {
  const [draft, setDraft] = useState(value);
  const [sent, setSent] = useState(value);
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    setSent(value);
    // Back changes the value too; the echo of our own search must not undo what was typed since.
    if (value !== sent) setDraft(value);
  }

  // The browser's own limit would cut a pasted text short, and say nothing.
  const isTooLong = maxLength !== undefined && draft.trim().length > maxLength;
  const search = useEffectEvent((text: string) => {
    if (text === sent.trim() || isTooLong) return;
    setSent(text);
    onSearch(text);
  });
  useEffect(() => {
    const timer = setTimeout(() => search(draft.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <TextField
      type="search"
      label={label}
      isLabelHidden
      placeholder={label}
      value={draft}
      onChange={setDraft}
      error={isTooLong ? `Enter at most ${maxLength} characters.` : undefined}
    />
  );
}
