import { execFile } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import {
  ACCOUNT,
  MODEST_ACCOUNT,
  POWERLESS_ACCOUNT,
  programIn,
  ServerFolder,
  unusedPort,
} from "./server-folder.ts";

const DEFINITIONS = {
  vhosts: [{ name: "/" }],
  users: [ACCOUNT, MODEST_ACCOUNT, POWERLESS_ACCOUNT].map(({ username, password }) => ({
    name: username,
    password,
    tags: "",
  })),
  permissions: [
    { user: ACCOUNT.username, vhost: "/", configure: ".*", write: ".*", read: ".*" },
    {
      user: MODEST_ACCOUNT.username,
      vhost: "/",
      configure: "^$",
      write: "^amq\\.default$",
      read: "\\.dead$",
    },
    { user: POWERLESS_ACCOUNT.username, vhost: "/", configure: "^$", write: "^$", read: "^$" },
  ],
};

/** A RabbitMQ node of one's own on loopback, with its default durability. */
export class RabbitMqServer {
  readonly url: string;
  readonly username = ACCOUNT.username;
  readonly password = ACCOUNT.password;
  readonly pid: number;
  readonly #folder: ServerFolder;
  readonly #env: NodeJS.ProcessEnv;

  private constructor(folder: ServerFolder, port: number, pid: number, env: NodeJS.ProcessEnv) {
    this.#env = { ...env, LANG: "C.UTF-8", HOME: folder.path };
    this.#folder = folder;
    this.url = `amqp://127.0.0.1:${port}`;
    this.pid = pid;
  }

  /** `settings` are further lines of rabbitmq.conf. */
  static async create(options: { plugins?: string[]; settings?: string[] } = {}): Promise<RabbitMqServer> {
    const program = programIn("RESPOOL_RABBITMQ");
    const [port, epmdPort, nodePort] = await Promise.all([unusedPort(), unusedPort(), unusedPort()]);
    const folder = new ServerFolder();
    const settings = [
      `listeners.tcp.1 = 127.0.0.1:${port}`,
      `load_definitions = ${folder.write("definitions.json", JSON.stringify(DEFINITIONS))}`,
      ...(options.settings ?? []),
    ];
    const env = {
      // A conda environment keeps its Erlang beside the script.
      PATH: [dirname(program), process.env.PATH].join(delimiter),
      ERL_EPMD_PORT: String(epmdPort),
      ERL_AFLAGS: "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
      // Idle schedulers would spin, and take the cores from the tests.
      RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: "+sbwt none +sbwtdcpu none +sbwtdio none",
      RABBITMQ_NODENAME: `respool${port}@localhost`,
      RABBITMQ_DIST_PORT: String(nodePort),
      RABBITMQ_CONF_ENV_FILE: join(folder.path, "none"),
      RABBITMQ_CONFIG_FILE: folder.write("rabbitmq.conf", `${settings.join("\n")}\n`),
      RABBITMQ_ADVANCED_CONFIG_FILE: join(folder.path, "advanced.config"),
      RABBITMQ_ENABLED_PLUGINS_FILE: folder.write("plugins", `[${(options.plugins ?? []).join(",")}].\n`),
      RABBITMQ_MNESIA_BASE: join(folder.path, "data"),
      RABBITMQ_LOG_BASE: folder.path,
      RABBITMQ_LOGS: "-",
      // The script then becomes the broker, and does not start it as a child.
      RUNNING_UNDER_SYSTEMD: "true",
    };
    await folder.start("epmd", ["-d", "-address", "127.0.0.1", "-port", `${epmdPort}`], /epmd running/, env);
    const pid = await folder.start(program, [], /Server startup complete/, env);
    return new RabbitMqServer(folder, port, pid, env);
  }

  /** Runs rabbitmqctl on this node. */
  async control(...args: string[]): Promise<void> {
    const program = join(dirname(programIn("RESPOOL_RABBITMQ")), "rabbitmqctl");
    await promisify(execFile)(program, args, { env: this.#env });
  }

  remove(): Promise<void> {
    return this.#folder.remove();
  }
}
