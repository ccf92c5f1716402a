export { ApiClient, ApiError } from "./api-client.ts";
export {
  blocksOfPage,
  type PageOptions,
  type PageProcess,
  runFromPage,
  startFromPage,
} from "./page-commands.ts";
export { type KeyedShop, keyedShop, routingKeyOf } from "./shops/keyed-shop.ts";
export { rabbitMqShop } from "./shops/rabbitmq-shop.ts";
export { runCommand, type ServerOptions, startServer, type TestServer } from "./start-server.ts";
export { StompWire } from "./stomp-wire.ts";
export { TEST_TLS } from "./tls/test-tls.ts";
