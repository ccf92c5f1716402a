import { Refusal } from "@respool/contracts";

export function badLine(line: number, fault: string): Refusal {
  return new Refusal("invalid", `Line ${line}: ${fault}`, [{ field: `line ${line}`, detail: fault }]);
}
