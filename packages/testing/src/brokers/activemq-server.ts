import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { ACCOUNT, POWERLESS_ACCOUNT, programIn, ServerFolder, unusedPort } from "./server-folder.ts";

const configuration = (port: number, jmsPort: number, data: string): string => `
<beans xmlns="http://www.springframework.org/schema/beans">
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="test" dataDirectory="${data}"
      useJmx="false" useShutdownHook="false">
    <destinationPolicy><policyMap><policyEntries>
      <policyEntry queue="own.>">
        <deadLetterStrategy>
          <individualDeadLetterStrategy queuePrefix="DLQ." useQueueForQueueMessages="true"/>
        </deadLetterStrategy>
      </policyEntry>
      <policyEntry queue="tight.>" memoryLimit="1kb" producerFlowControl="true">
        <pendingQueuePolicy><vmQueueCursor/></pendingQueuePolicy>
      </policyEntry>
    </policyEntries></policyMap></destinationPolicy>
    <persistenceAdapter><kahaDB directory="${data}/kahadb"/></persistenceAdapter>
    <plugins>
      <simpleAuthenticationPlugin><users>
        <authenticationUser username="${ACCOUNT.username}" password="${ACCOUNT.password}" groups="all,admins"/>
        <authenticationUser username="${POWERLESS_ACCOUNT.username}" password="${POWERLESS_ACCOUNT.password}" groups="all"/>
      </users></simpleAuthenticationPlugin>
      <authorizationPlugin><map><authorizationMap><authorizationEntries>
        <authorizationEntry queue=">" read="admins" write="admins" admin="admins"/>
        <authorizationEntry topic=">" read="admins" write="admins" admin="admins"/>
        <authorizationEntry topic="ActiveMQ.Advisory.>" read="all" write="all" admin="all"/>
      </authorizationEntries></authorizationMap></map></authorizationPlugin>
    </plugins>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://127.0.0.1:${jmsPort}"/>
      <transportConnector name="stomp" uri="stomp://127.0.0.1:${port}"/>
    </transportConnectors>
  </broker>
</beans>`;

/** Where Debian, Homebrew and Apache's own archive keep the broker, seen from its script. */
export function activeMqHome(): string {
  const script = realpathSync(programIn("RESPOOL_ACTIVEMQ"));
  const homes = ["share/activemq", "libexec", "."].map((folder) => join(script, "../..", folder));
  const home = homes.find((folder) => existsSync(join(folder, "bin/activemq.jar")));
  if (!home) throw new Error(`There is no bin/activemq.jar in ${homes.join(" or ")}.`);
  return home;
}

/**
 * An ActiveMQ broker of one's own on loopback, with its default durability. A queue named `own.NAME` has the
 * dead-letter queue `DLQ.own.NAME`; all others share `ActiveMQ.DLQ`. One named `tight.NAME` is full with one message.
 */
export class ActiveMqServer {
  readonly url: string;
  readonly jmsUrl: string;
  readonly username = ACCOUNT.username;
  readonly password = ACCOUNT.password;
  readonly pid: number;
  readonly #folder: ServerFolder;

  private constructor(folder: ServerFolder, port: number, jmsPort: number, pid: number) {
    this.jmsUrl = `tcp://127.0.0.1:${jmsPort}`;
    this.#folder = folder;
    this.url = `stomp://127.0.0.1:${port}`;
    this.pid = pid;
  }

  /** The default `javaOptions` give up peak speed for a quick start, so a benchmark passes its own. */
  static async create({
    javaOptions = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"],
  }: {
    javaOptions?: string[];
  } = {}): Promise<ActiveMqServer> {
    const home = activeMqHome();
    const [port, jmsPort] = await Promise.all([unusedPort(), unusedPort()]);
    const folder = new ServerFolder();
    const file = folder.write("activemq.xml", configuration(port, jmsPort, folder.path));
    const args = [
      ...javaOptions,
      "-XX:-UsePerfData",
      `-Djava.io.tmpdir=${folder.path}`,
      `-Dactivemq.home=${home}`,
      ...["base", "conf", "data"].map((name) => `-Dactivemq.${name}=${folder.path}`),
      ...["-jar", join(home, "bin/activemq.jar"), "start", `xbean:file:${file}?validate=false`],
    ];
    folder.write(
      "log4j.properties",
      "log4j.rootLogger=INFO,out\nlog4j.appender.out=org.apache.log4j.ConsoleAppender\nlog4j.appender.out.layout=org.apache.log4j.SimpleLayout\n",
    );
    return new ActiveMqServer(
      folder,
      port,
      jmsPort,
      await folder.start("java", args, /Connector stomp started/),
    );
  }

  remove(): Promise<void> {
    return this.#folder.remove();
  }
}
