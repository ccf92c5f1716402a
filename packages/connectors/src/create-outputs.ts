import type { Output, OutputFactory } from "@respool/core";
import type { Clock } from "@respool/runtime";
import { HttpOutput } from "./http/http-output.ts";
import { MqttOutput } from "./mqtt/mqtt-output.ts";
import { linkLocalGuard } from "./network/link-local.ts";
import { PostgresOutput } from "./postgres/postgres-output.ts";

export function createOutputs(options: { clock: Clock; allowLinkLocal: boolean }): OutputFactory {
  const { clock } = options;
  const guard = linkLocalGuard(options);
  return {
    validateUrl: (settings) => guard.validateUrl(new URL(settings.url)),
    open(settings, { inOrder }): Output {
      switch (settings.type) {
        case "http":
          return new HttpOutput(settings, { clock, guard, inOrder });
        case "postgres":
          return new PostgresOutput(settings, { clock, guard });
        case "mqtt":
          return new MqttOutput(settings, { clock, guard });
      }
    },
  };
}
