export { createMqtt } from "./mqtt/mqtt.ts";
export { createStomp } from "./stomp/stomp-connection.ts";
export { Listener } from "./wire/listener.ts";
export type { Protocol, ProtocolOptions } from "./wire/protocol.ts";
