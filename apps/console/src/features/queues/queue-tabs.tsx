import type { Queue } from "@respool/contracts";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useSearchParams } from "../../shared/route.ts";
import { LoadingState } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { ConsumersTab } from "./consumers-tab.tsx";
import { MessagesTab } from "./messages/messages-tab.tsx";
import { OutputTab } from "./output-tab.tsx";
import { PublishTab, usePublishForm } from "./publish-tab.tsx";
import { useQueueForm } from "./settings/queue-form.ts";
import { SettingsTab } from "./settings/settings-tab.tsx";
import { SubscriptionsTab, useTopicsForm } from "./subscriptions/subscriptions-tab.tsx";
import { Summary } from "./summary/summary.tsx";

const ChartsTab = lazy(async () => ({ default: (await import("./charts-tab.tsx")).ChartsTab }));

export function QueueTabs({ queue }: { queue: Queue }): ReactElement {
  const [{ tab }, setSearch] = useSearchParams("queues/$name");
  // The forms are kept here, so that what is typed outlasts a look at another tab.
  const message = usePublishForm(queue);
  const topics = useTopicsForm();
  const output = useQueueForm(queue);
  const settings = useQueueForm(queue);
  const expiryOffer = useState(false);

  const tabs = [
    { id: "summary", label: "Summary", content: <Summary queue={queue} /> },
    { id: "messages", label: "Messages", content: <MessagesTab queue={queue} /> },
    {
      id: "subscriptions",
      label: "Subscriptions",
      content: <SubscriptionsTab queue={queue} form={topics} />,
    },
    { id: "output", label: "Output", content: <OutputTab queue={queue} form={output} /> },
    { id: "consumers", label: "Consumers", content: <ConsumersTab queue={queue} /> },
    {
      id: "charts",
      label: "Charts",
      content: (
        <Suspense fallback={<LoadingState what="the charts" />}>
          <ChartsTab name={queue.name} />
        </Suspense>
      ),
    },
    { id: "publish", label: "Publish", content: <PublishTab queue={queue} form={message} /> },
    {
      id: "settings",
      label: "Settings",
      content: <SettingsTab queue={queue} form={settings} offerState={expiryOffer} />,
    },
  ] as const;
  const selected = tabs.find(({ id }) => id === tab) ?? tabs[0];

  return (
    <Tabs
      label="Queue"
      tabs={tabs}
      selected={selected.id}
      onChange={(id) => setSearch({ tab: id }, { reset: true })}
    >
      {selected.content}
    </Tabs>
  );
}
