import type { Cause } from "./cause.ts";

function serverErrorIn(error: string | null): string | undefined {
  return error?.match(/^HTTP 5\d\d\b/)?.[0];
}

/** Its test got the same 5xx as before, which a receiver may have stored for the message's idempotency key. */
export function mayNeedNewKeys({ test, sampleError }: Cause): boolean {
  const status = serverErrorIn(sampleError);
  if (!status || !test || test.state === "delivered" || test.newKeys) return false;
  return serverErrorIn(test.error) === status;
}
