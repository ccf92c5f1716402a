import { Navigate } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { readPreference } from "../ui/preference.ts";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { Doorway } from "./doorway.tsx";
import { useUsableWorkspaces } from "./queries.ts";
import { SignOut } from "./sign-out.tsx";

export function Home(): ReactElement {
  const { data: workspaces, error, retry } = useUsableWorkspaces("poll");
  if (!workspaces && !error) return <LoadingState what="Respool" />;

  const readable = workspaces?.filter(({ grants }) => grants.includes("read")) ?? [];
  const names = (readable.length > 0 ? readable : workspaces)?.map(({ name }) => name);
  const liked = [readPreference("workspace"), "default"].find((name) => name && names?.includes(name));
  const workspace = liked ?? names?.[0];
  const screen = readable.length > 0 ? "overview" : "access";
  if (workspace) return <Navigate to={`/w/$workspace/${screen}`} params={{ workspace }} replace />;
  return (
    <Doorway title="No workspace to show">
      {error ? (
        <ErrorState what="your workspaces" error={error} onRetry={retry} />
      ) : (
        <p>
          The console needs the read grant on a workspace, which an administrator gives in Identity & Access.
        </p>
      )}
      <SignOut />
    </Doorway>
  );
}
