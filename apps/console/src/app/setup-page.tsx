import { ApiError, LIMITS } from "@respool/contracts";
import { useMutation } from "@tanstack/react-query";
import { Link, useLocation, useNavigate } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { request } from "../api/request.ts";
import { enter } from "../api/signed-in.ts";
import { Button, buttonClass } from "../ui/button.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { TextField } from "../ui/text-field.tsx";
import { Checkbox } from "../ui/toggles.tsx";
import { useForm } from "../ui/use-form.ts";
import { Doorway } from "./doorway.tsx";

const MARKED_FIELDS = new Error("Nothing was saved. Correct what is marked above.");

const schema = z.object({ name: z.string(), password: z.string() });

export function SetupPage(): ReactElement {
  const code = useLocation({ select: (location) => location.hash });
  const isReset = useLocation({ select: (location) => "reset" in location.search });
  const navigate = useNavigate();
  const form = useForm(schema, { name: "", password: "" });
  const [showsPassword, setShowsPassword] = useState(false);
  const setUp = useMutation({
    mutationFn: (account: z.output<typeof schema>) => request("POST /setup", { body: { code, ...account } }),
    onSuccess: (caller) => {
      enter(caller);
      return navigate({ to: "/", replace: true });
    },
    onError(error) {
      const details = Object.entries(error instanceof ApiError ? error.fields : {});
      form.showRefusal(
        error,
        Object.fromEntries(details.map(([name, detail]) => [name, `The ${name} ${detail}.`])),
      );
    },
  });

  if (!code) {
    return (
      <Doorway title="This link is not complete">
        <p>Open the whole link that was printed, with the code after the # sign.</p>
        <Link to="/" className={buttonClass()}>
          Go to sign-in
        </Link>
      </Doorway>
    );
  }
  return (
    <Doorway title={isReset ? "Restore an administrator" : "Create the administrator"}>
      <p className="muted">
        {isReset && "Give your own name to set a new password, or a new name to create an account. "}
        This account can do everything on this server. The link works once.
      </p>
      <Form ref={form.ref} onSubmit={() => form.submit(setUp.mutate)}>
        <TextField label="Name" name="name" autoComplete="username" autoFocus {...form.field("name")} />
        <TextField
          label="Password"
          name="password"
          type={showsPassword ? "text" : "password"}
          autoComplete="new-password"
          description={`At least ${LIMITS.passwordLength} characters.`}
          {...form.field("password")}
        />
        <Checkbox label="Show what I type" isSelected={showsPassword} onChange={setShowsPassword} />
        <ErrorNotice error={form.errorAt("name") || form.errorAt("password") ? MARKED_FIELDS : setUp.error} />
        <Button type="submit" variant="primary" isBusy={setUp.isPending}>
          {isReset ? "Restore administrator" : "Create administrator"}
        </Button>
        <Link to="/" className={buttonClass({ variant: "quiet" })}>
          Go to sign-in
        </Link>
      </Form>
    </Doorway>
  );
}
