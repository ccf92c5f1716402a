import type { Caller } from "@respool/contracts";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { z } from "zod";
import { useLiveQuery } from "../api/query.ts";
import { request } from "../api/request.ts";
import { enter } from "../api/signed-in.ts";
import { Button } from "../ui/button.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { TextField } from "../ui/text-field.tsx";
import { useForm } from "../ui/use-form.ts";
import { serverQuery } from "./queries.ts";
import { SingleSignOn } from "./single-sign-on.tsx";

const schema = z
  .object({ usesToken: z.boolean(), name: z.string(), secret: z.string() })
  .refine(({ usesToken, secret }) => !usesToken || secret.trim() !== "", {
    path: ["secret"],
    message: "Paste a token.",
  })
  .refine(({ usesToken, name }) => usesToken || name !== "", { path: ["name"], message: "Enter your name." })
  .refine(({ usesToken, secret }) => usesToken || secret !== "", {
    path: ["secret"],
    message: "Enter your password.",
  })
  .transform(({ usesToken, name, secret }) =>
    usesToken ? { token: secret.trim() } : { name, password: secret },
  );

export function SignInForm({ previous }: { previous?: Caller }): ReactElement {
  const server = useLiveQuery(serverQuery()).data;
  const provider = server?.singleSignOn;
  const form = useForm(schema, {
    usesToken: previous?.kind === "token",
    name: previous?.signsInWith === "password" ? previous.name : "",
    secret: "",
  });
  const { usesToken, name } = form.values;

  const signIn = useMutation({
    mutationFn: (body: z.output<typeof schema>) => request("POST /session", { body }),
    onSuccess: enter,
  });
  const changeWay = (): void => {
    form.set("usesToken", !usesToken);
    form.set("secret", "");
    signIn.reset();
  };

  return (
    <Form ref={form.ref} onSubmit={() => form.submit(signIn.mutate)}>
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
          {...form.field("name")}
        />
      )}
      <TextField
        key={String(usesToken)}
        label={usesToken ? "Token" : "Password"}
        name={usesToken ? "token" : "password"}
        type="password"
        autoComplete={usesToken ? "off" : "current-password"}
        autoFocus={usesToken || name !== ""}
        {...form.field("secret")}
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
