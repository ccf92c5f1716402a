import type { Session } from "@respool/contracts";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { useLiveQuery } from "../api/query.ts";
import { request } from "../api/request.ts";
import { Button } from "../ui/button.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { TextField } from "../ui/text-field.tsx";
import { enter } from "../api/signed-in.ts";
import { serverQuery } from "./queries.ts";
import { SingleSignOn } from "./single-sign-on.tsx";

export function SignInForm({ previous }: { previous?: Session }): ReactElement {
  const server = useLiveQuery(serverQuery()).data;
  const provider = server?.singleSignOn;
  const [usesToken, setUsesToken] = useState(previous?.kind === "token");
  const [name, setName] = useState(previous?.signsInWith === "password" ? previous.name : "");
  const [secret, setSecret] = useState("");

  const signIn = useMutation({
    mutationFn: async () => {
      if (usesToken ? !secret.trim() : !name || !secret) {
        throw new Error(usesToken ? "Paste a token." : "Enter your name and your password.");
      }
      return request("POST /session", {
        body: usesToken ? { token: secret.trim() } : { name, password: secret },
      });
    },
    onSuccess: enter,
  });
  const changeWay = (): void => {
    setUsesToken(!usesToken);
    setSecret("");
    signIn.reset();
  };

  return (
    <Form onSubmit={signIn.mutate}>
      {provider && <SingleSignOn provider={provider} hasDrafts={previous !== undefined} />}
      {server?.needsSetup && !provider && !usesToken && (
        <Notice>
          There is no administrator yet. To create one, open the link that the server printed when it started.
        </Notice>
      )}
      {!usesToken && (
        <TextField
          label="Name"
          name="name"
          autoComplete="username"
          autoFocus={!name}
          value={name}
          onChange={setName}
        />
      )}
      <TextField
        key={String(usesToken)}
        label={usesToken ? "Token" : "Password"}
        name={usesToken ? "token" : "password"}
        type="password"
        autoComplete={usesToken ? "off" : "current-password"}
        autoFocus={usesToken || name !== ""}
        value={secret}
        onChange={setSecret}
      />
      <ErrorNotice error={signIn.error} />
      <Button type="submit" variant={provider ? "plain" : "primary"} isBusy={signIn.isPending}>
        Sign in
      </Button>
      <Button variant="quiet" onPress={changeWay}>
        {usesToken ? "Use a name and password" : "Use a token"}
      </Button>
    </Form>
  );
}
