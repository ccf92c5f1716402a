import { Refusal } from "@respool/contracts";

export function accepted<Result>(result: Result | Refusal): Result {
  if (result instanceof Refusal) throw result;
  return result;
}

export function invalid(field: string, fault: string): Refusal {
  return new Refusal("invalid", `${field} ${fault}.`, [{ field, detail: fault }]);
}

export function notFound(what: string, name: string, advice = ""): Refusal {
  return new Refusal("not-found", `There is no ${what} ${JSON.stringify(name)}. ${advice}`.trimEnd());
}
