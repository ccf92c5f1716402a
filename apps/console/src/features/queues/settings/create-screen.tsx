import type { QueueInput } from "@respool/contracts";
import { applyMergePatch, retentionOf } from "@respool/contracts";
import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useState } from "react";
import { request } from "../../../api/request.ts";
import { useAction } from "../../../api/use-action.ts";
import { useWorkspace } from "../../../api/workspace.ts";
import { announce } from "../../../ui/announce.ts";
import { Button, ButtonRow, buttonClass } from "../../../ui/button.tsx";
import { FormCard } from "../../../ui/form.tsx";
import { PageHeader } from "../../../ui/page-header.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { ListLink, tabOf, useListView } from "../list/list-view.tsx";
import { NOUNS } from "../nouns.ts";
import { OutputFields } from "./output-fields.tsx";
import type { QueueForm } from "./queue-form.ts";
import { NEW_QUEUE, useQueueForm } from "./queue-form.ts";
import { SectionFolds, SubscriptionFields } from "./setting-fields.tsx";

function CreateForm({ form }: { form: QueueForm }): ReactElement {
  const workspace = useWorkspace().name;
  const navigate = useNavigate();
  const name = form.values.name.trim();
  const { type } = form.after;

  const create = useAction(
    () =>
      request(
        "PUT /workspaces/{workspace}/queues/{name}",
        { params: { workspace, name }, body: applyMergePatch({ type }, form.patch) as QueueInput },
        { headers: { "If-None-Match": "*" } },
      ),
    {
      onDone(queue) {
        announce(`Created the ${NOUNS[queue.type]} ${queue.name}.`);
        void navigate({
          to: "/w/$workspace/queues/$name",
          params: { workspace, name: queue.name },
          replace: true,
        });
      },
      onError: (error) => form.showRefusal(error, form.fieldErrorsOf(error)),
    },
  );

  return (
    <FormCard
      title="Settings"
      subtitle="All but the name can be changed later."
      form={form}
      onSubmit={() => create.run()}
      isFooterPinned
      footer={
        <ButtonRow>
          <Button type="submit" variant="primary" isBusy={create.isBusy} unavailable={form.unavailable}>
            Create {NOUNS[type]}
          </Button>
          <Link
            to="/w/$workspace/queues"
            params={{ workspace }}
            search={{ tab: tabOf(type) }}
            className={buttonClass()}
            activeOptions={{ exact: true }}
          >
            Cancel
          </Link>
        </ButtonRow>
      }
    >
      <TextField
        label="Name"
        description={
          type === "queue"
            ? "Producers and consumers address the queue by it."
            : "Its consumer addresses it by this name."
        }
        autoComplete="off"
        autoFocus
        isRequired
        {...form.field("name")}
      />
      <SubscriptionFields form={form} />
      <OutputFields form={form} />
      <SectionFolds form={form} />
    </FormCard>
  );
}

export function CreateScreen(): ReactElement {
  const [view] = useListView();
  // How long failures are kept by default depends on the output that is chosen.
  const [outputType, setOutputType] = useState("consumers");
  const failureRetention = retentionOf({ output: { type: outputType } });
  const form = useQueueForm({ ...NEW_QUEUE, type: view.type, failureRetention });
  if (form.values.output.type !== outputType) setOutputType(form.values.output.type);
  const { type } = form.after;
  return (
    <>
      <PageHeader
        parent={<ListLink type={type} />}
        title={`New ${NOUNS[type]}`}
        sentence={`Create a ${NOUNS[type]}.`}
        aside={type === "queue" ? "A name is enough." : "It needs a name and a topic."}
      />
      <CreateForm form={form} />
    </>
  );
}
