import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { config } from "zod/mini";
import { queryClient } from "./api/query-client.ts";
import { router } from "./app/router.tsx";
import { rescueLostFocus } from "./ui/focus-rescue.ts";
import { ignoreRepeatedPresses } from "./ui/repeat-guard.ts";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no element with the id root.");

// The content security policy reports it when zod tries to compile a schema.
config({ jitless: true });
rescueLostFocus(root);
ignoreRepeatedPresses();
createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
