import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useWorkspace } from "../../api/workspace.ts";
import { formatCount } from "../../ui/figures.ts";
import styles from "./clients.module.css";

interface Props {
  names: readonly string[];
  /** Without it, all are shown, and none is cut. */
  most?: number;
  children: (name: string) => ReactNode;
}

export function FirstFew({ names, most, children }: Props): ReactElement {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, most);
  const others = distinct.length - shown.length;
  return (
    <ul className={styles.few} data-cut={most !== undefined || undefined}>
      {shown.map((name) => (
        <li key={name} title={most === undefined ? undefined : name}>
          {children(name)}
        </li>
      ))}
      {others > 0 && <li className="muted">and {formatCount(others)} more</li>}
    </ul>
  );
}

export function Subscriptions({ names, most }: Omit<Props, "children">): ReactElement {
  return <FirstFew {...{ names, most }}>{(name) => <code>{name}</code>}</FirstFew>;
}

export function QueueLinks({ names, most }: Omit<Props, "children">): ReactElement {
  const workspace = useWorkspace().name;
  return (
    <FirstFew {...{ names, most }}>
      {(name) => (
        <>
          {most !== undefined && <span className="muted">Queue</span>}
          <Link to="/w/$workspace/queues/$name" params={{ workspace, name }}>
            {name}
          </Link>
        </>
      )}
    </FirstFew>
  );
}
