import { type ComponentProps, type ReactElement, Suspense, useState } from "react";
import { Disclosure } from "./disclosure.tsx";

interface Props extends Pick<ComponentProps<typeof Disclosure>, "title" | "summary" | "children"> {
  /** Once opened, its content lives on while it is folded. */
  holdsDraft?: boolean;
}

/** Its content loads and reads nothing until it is opened. */
export function LazyDisclosure({ children, holdsDraft, ...heading }: Props): ReactElement {
  const [isMounted, setIsMounted] = useState(false);
  return (
    <Disclosure {...heading} onExpandedChange={(isOpen) => setIsMounted(isOpen || holdsDraft === true)}>
      {isMounted && <Suspense fallback={<p className="muted">Loading…</p>}>{children}</Suspense>}
    </Disclosure>
  );
}
