export { ActiveMqServer } from "./activemq-server.ts";
export { sendByJms } from "./jms-client.ts";
export { RabbitMqServer } from "./rabbitmq-server.ts";
export { type BrokerAddress, MODEST_ACCOUNT, POWERLESS_ACCOUNT } from "./server-folder.ts";
export { sharedBroker } from "./shared-brokers.ts";
