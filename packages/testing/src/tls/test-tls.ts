import { fileURLToPath } from "node:url";

/** The files of a self-signed pair for 127.0.0.1, good until 2120. The key is public, and guards nothing. */
export const TEST_TLS: { cert: string; key: string } = {
  cert: fileURLToPath(new URL("test-only-cert.pem", import.meta.url)),
  key: fileURLToPath(new URL("test-only-key.pem", import.meta.url)),
};
