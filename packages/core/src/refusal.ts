import { Refusal } from "@respool/contracts";

export function accepted<Result>(result: Result | Refusal): Result {
  if (result instanceof Refusal) throw result;
  return result;
}

/** For a command, which must return its refusal and not throw it. */
export function orRefusal<Result>(validate: () => Result): Result | Refusal {
  try {
    return validate();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function invalid(field: string, fault: string): Refusal {
  return new Refusal("invalid", `${field} ${fault}.`, [{ field, detail: fault }]);
}

export function notFound(what: string, name: string, advice = ""): Refusal {
  return new Refusal("not-found", `There is no ${what} ${JSON.stringify(name)}. ${advice}`.trimEnd());
}

export function alreadyExists(what: string, name: string): Refusal {
  return new Refusal(
    "already-exists",
    `A ${what} ${JSON.stringify(name)} exists already. Choose another name.`,
  );
}

export function unusableUrl(field: string, fault: string): Refusal {
  return invalid(field, `cannot be used: ${fault.replace(/\.$/, "")}`);
}
