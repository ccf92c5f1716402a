import type { DeliveryTask, Page } from "@respool/contracts";
import type { ReactElement } from "react";
import { useSearchParams } from "../../../shared/route.ts";
import { PageHeader } from "../../../ui/page-header.tsx";
import { sentenceOf } from "./task-words.ts";

interface Props {
  noun: string;
  page: Page<Pick<DeliveryTask, "state">> | undefined;
}

export function TasksHeader({ noun, page }: Props): ReactElement {
  const [{ cursor }] = useSearchParams("logs");
  const [sentence, aside] = page
    ? sentenceOf(noun, page.items, cursor !== undefined || page.nextCursor !== null)
    : ["What runs in the background"];
  return <PageHeader title="Logs" {...{ sentence, aside }} />;
}
