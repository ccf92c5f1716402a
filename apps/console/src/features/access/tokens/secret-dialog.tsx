import type { CreatedToken } from "@respool/contracts";
import { Check, Copy } from "lucide-react";
import type { ReactElement } from "react";
import { useState } from "react";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Part } from "../../../ui/panel.tsx";
import styles from "../access.module.css";
import { useWorkspaceName } from "../administration.ts";
import { firstCommand } from "./first-command.ts";

const BY_HAND = "This browser did not allow copying. Select the text and copy it by hand.";

function CopyButton({ what, text }: { what: string; text: string }): ReactElement {
  const [state, setState] = useState<"copied" | "refused">();
  const copy = async (): Promise<void> => {
    try {
      // A page that is served without TLS has no clipboard at all, except on loopback.
      await navigator.clipboard.writeText(text);
      setState("copied");
      announce(`Copied the ${what}.`);
    } catch {
      setState("refused");
      announce(BY_HAND);
    }
  };
  return (
    <div>
      <Button size="small" onPress={copy}>
        {state === "copied" ? <Check aria-hidden /> : <Copy aria-hidden />}
        {state === "copied" ? "Copied" : "Copy"} {what}
      </Button>
      {state === "refused" && <p className="muted">{BY_HAND}</p>}
    </div>
  );
}

/** Escape does not close it, as the token cannot be shown again. */
export function SecretDialog({
  created,
  onClose,
}: {
  created: CreatedToken;
  onClose: () => void;
}): ReactElement {
  const apiUrl = new URL("api/v1/", document.baseURI).href;
  const command = firstCommand(created.token, created.grants, useWorkspaceName(), apiUrl);
  return (
    <Dialog title={`Copy the token ${created.name}`} shape="wide">
      <Notice tone="warning">
        <p>
          <b>It is shown this once.</b> The server keeps only its hash. If you lose it, revoke it and create
          another.
        </p>
      </Notice>
      {[
        { title: "Token", what: "token", text: created.token },
        { title: "Try it", what: "command", text: command },
      ].map(({ title, what, text }) => (
        <Part key={what} title={title}>
          <div className={styles.secret}>
            <CodeBlock label={title}>{text}</CodeBlock>
          </div>
          <CopyButton {...{ what, text }} />
        </Part>
      ))}
      <ButtonRow align="end">
        <Button variant="primary" onPress={onClose}>
          I have stored it
        </Button>
      </ButtonRow>
    </Dialog>
  );
}
