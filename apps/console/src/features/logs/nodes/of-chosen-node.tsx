import { PowerOff, WifiOff } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect } from "react";
import { keyOfNode, labelOfNode } from "../../../shared/nodes.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Panel } from "../../../ui/panel.tsx";
import { SelectField } from "../../../ui/select-field.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { useAnnounceChange } from "../../../ui/use-announce-change.ts";
import styles from "../logs.module.css";
import { useLogFilters } from "../use-log-filters.ts";
import { type ChosenNode, useChosenNode } from "./use-chosen-node.ts";

export function absenceOf({ node, nodes, absence }: ChosenNode): string | null {
  if (absence === null) return null;
  return node ? `The node ${labelOfNode(node, nodes)} is silent.` : "The chosen node has gone.";
}

function Absent({ isGone }: { isGone: boolean }): ReactElement {
  return (
    <Panel title="No answer from this node" isFlush>
      {isGone ? (
        <EmptyState icon={PowerOff} title="It has stopped, or was given up">
          Its events and task reports were in its memory, and its log files are in its data folder. Choose
          another node above.
        </EmptyState>
      ) : (
        <EmptyState icon={WifiOff} title="It has missed its heartbeats">
          Unless it speaks within seconds, the others take over its work. Wait, or choose another node above.
        </EmptyState>
      )}
    </Panel>
  );
}

interface Props {
  /** Only the children are drawn. Taking this wrapper away instead would cost a field in them its focus. */
  isOff?: boolean;
  children: ReactNode;
}

/** Puts a chooser above what one node reports, where there is a choice. */
export function OfChosenNode({ isOff = false, children }: Props): ReactElement {
  const [{ node: wanted }, setSearch] = useSearchParams("logs");
  const [, setFilter] = useLogFilters();
  const chosen = useChosenNode();
  const { nodes, node } = chosen;
  const absence = isOff ? null : chosen.absence;
  const hasChoice = !isOff && nodes.length > 1;
  useAnnounceChange(absence ?? "", absence && absenceOf(chosen));

  // Once it is in the address, no other node can take its place unnoticed.
  const toPin = wanted === undefined && node && hasChoice ? keyOfNode(node, nodes) : undefined;
  useEffect(() => {
    if (toPin !== undefined) setSearch({ node: toPin }, { replace: true });
  });

  const options = nodes.map((one) => ({
    value: keyOfNode(one, nodes),
    label: labelOfNode(one, nodes) + (one.state === "silent" ? ", silent" : ""),
  }));
  return (
    <>
      {(hasChoice || absence) && (
        <div className={styles.chooser}>
          <SelectField
            label="Node"
            placeholder="Choose a node"
            options={options}
            value={node ? keyOfNode(node, nodes) : null}
            onChange={(key) => setFilter({ node: key })}
          />
        </div>
      )}
      {absence ? <Absent isGone={absence === "gone"} /> : children}
    </>
  );
}
