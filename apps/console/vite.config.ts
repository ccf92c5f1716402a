import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/**
 * The routes use a little of zod's core through `zod/mini`, and the forms use most of it. A module goes into one
 * chunk whole, so the first load would carry the forms' share. This gives `zod/mini` a copy that is shaken by itself.
 */
const separateZodMini: Plugin = {
  name: "separate-zod-mini",
  apply: "build",
  enforce: "pre",
  async resolveId(source, importer) {
    if (source !== "zod/mini" && !importer?.endsWith("?mini")) return null;
    const resolved = await this.resolve(source, importer);
    return resolved && { ...resolved, id: `${resolved.id}?mini` };
  },
};

export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: [react(), separateZodMini],
  build: {
    // The server's content security policy refuses data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 750,
    // A build of its own: as a second entry it would split the console's first load into eighty files.
    ...(mode === "api-reference"
      ? { emptyOutDir: false, rolldownOptions: { input: "api-reference.html" } }
      : { license: { fileName: "licenses.md" } }),
  },
  server: {
    host: "127.0.0.1",
    port: 5173,
    strictPort: true,
    proxy: {
      "/api/": {
        target: "http://127.0.0.1:8480",
        // The server compares Origin with Host, so Host must stay the browser's.
        changeOrigin: false,
        bypass: ({ url }) => (url === "/api/docs" ? "/api-reference.html" : undefined),
      },
    },
  },
}));
