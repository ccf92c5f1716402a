import { SIGNED_IN_AS_PARAMETER } from "@respool/contracts";
import type { ReactElement, ReactNode } from "react";
import { personShown } from "../api/signed-in.ts";
import { type ButtonLook, buttonClass } from "./button.tsx";

interface Props extends ButtonLook {
  href: string;
  children: ReactNode;
}

/** A download from the API, in the name of the person whom this tab shows. */
export function DownloadLink({ href, children, ...look }: Props): ReactElement {
  const url = new URL(href);
  url.searchParams.set(SIGNED_IN_AS_PARAMETER, personShown() ?? "");
  return (
    <a className={buttonClass(look)} href={url.href} download>
      {children}
    </a>
  );
}
