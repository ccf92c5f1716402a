import type { Grants } from "@respool/contracts";
import { LIMITS, userRequest } from "@respool/contracts";
import { z } from "zod";
import { requiredText } from "../../ui/field-schemas.ts";
import type { GrantRow } from "./grant-rows.ts";
import { grantsOf } from "./grant-rows.ts";

export const PASSWORD_RULE = `At least ${LIMITS.passwordLength} characters.`;

export const newPassword: z.ZodString = z
  .string()
  .min(LIMITS.passwordLength, { error: ({ input }) => `Too short: it has ${String(input).length}.` });

export const newName: z.ZodType<string, string> = requiredText("Enter a name.").pipe(userRequest.shape.name);

export const someGrants: z.ZodType<Grants, readonly GrantRow[]> = z
  .custom<readonly GrantRow[]>()
  .transform(grantsOf)
  .refine((grants) => Object.keys(grants).length > 0, "Tick at least one grant.");
