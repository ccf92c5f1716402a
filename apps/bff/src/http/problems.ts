import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { PROBLEM_STATUS, type Problem, type ProblemCode, Refusal } from "@respool/contracts";
import type { Logger } from "@respool/runtime";
import type { ErrorRequestHandler } from "express";

export const PROBLEM_TYPE = "application/problem+json";

const RETRY_AFTER_SECONDS: Partial<Record<ProblemCode, number>> = {
  "queue-full": 1,
  unavailable: 1,
  "too-many-attempts": 300,
};

export function problemOf({ code, message, fields }: Refusal): Problem {
  const status = PROBLEM_STATUS[code];
  return {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "",
    status,
    code,
    detail: message,
    errors: fields,
  };
}

function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof URIError) {
    return new Refusal("invalid", "The path is not valid percent-encoded UTF-8. Write a literal % as %25.");
  }
  // The server of the console's files throws this for a condition that it cannot meet.
  if (error instanceof Error && "status" in error && error.status === 412) {
    return new Refusal("invalid", "The file does not meet the request's If-* headers. Ask without them.");
  }
  return null;
}

export function answerWithProblem(logger: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = asRefusal(error);
    if (!refusal && !response.destroyed) {
      logger.error({ err: error, method: request.method, path: request.path }, "A request failed");
    }
    // Ending a download in good order would pass half of it off as the whole.
    if (response.headersSent) return void response.destroy();
    const problem = problemOf(refusal ?? new Refusal("internal", "The server failed. Its log says why."));
    const retryAfter = RETRY_AFTER_SECONDS[problem.code];
    if (retryAfter) response.set("Retry-After", String(retryAfter));
    if (problem.status === 401) response.set("WWW-Authenticate", 'Bearer realm="Respool"');
    response.removeHeader("Content-Disposition");
    response.set("Cache-Control", "no-store");
    response.status(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
  };
}

/** For a socket that has no response object. */
export function endWithProblem(socket: Duplex, refusal: Refusal): void {
  const problem = problemOf(refusal);
  const body = JSON.stringify(problem);
  const head = `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}\r\nContent-Type: ${PROBLEM_TYPE}`;
  socket.end(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\nConnection: close\r\n\r\n${body}`);
}
