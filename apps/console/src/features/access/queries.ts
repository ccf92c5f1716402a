import type { AccessQuery, Page, Token, User } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import type { ApiQuery } from "../../api/query.ts";
import { apiQuery } from "../../api/query.ts";

export const PAGE_SIZE = 50;

export function usersQuery(query: AccessQuery): ApiQuery<Page<User>> {
  return { ...apiQuery("GET /users", { query }, ["audit", "time"]), placeholderData: keepPreviousData };
}

export function tokensQuery(query: AccessQuery): ApiQuery<Page<Token>> {
  return { ...apiQuery("GET /tokens", { query }, ["audit", "time"]), placeholderData: keepPreviousData };
}
