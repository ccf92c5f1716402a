import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installDebianPackages } from "./debian.js";
import { attempt } from "./run.js";

/**
 * @typedef {object} Program
 * @property {string} title
 * @property {string} variable Hands the path to the tests. Set beforehand, it picks the program.
 * @property {string[]} commands
 * @property {string[]} folders Searched after PATH.
 * @property {string[]} [probe] Arguments with which it must succeed, or the search goes on.
 * @property {string} debianPackage
 * @property {() => Promise<string | null>} [lastResort]
 * @property {string} advice
 */

/** @type {Program} */
const STRACE = {
  title: "strace",
  variable: "RESPOOL_STRACE",
  commands: ["strace"],
  folders: [],
  debianPackage: "strace",
  advice: "`sudo apt-get install strace`",
};

/** @type {Program} */
const PRLIMIT = {
  title: "prlimit",
  variable: "RESPOOL_PRLIMIT",
  commands: ["prlimit"],
  folders: [],
  debianPackage: "util-linux",
  advice: "`sudo apt-get install util-linux`",
};

/** @type {Program} */
export const BROWSER = {
  title: "Chromium",
  variable: "RESPOOL_CHROMIUM",
  // The shell has no windows to draw, and takes a third less time.
  commands: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  folders: [],
  debianPackage: "chromium-headless-shell",
  lastResort: playwrightChromium,
  advice: "`sudo apt-get install chromium-headless-shell` or `npx playwright install --with-deps chromium`",
};

/** @type {Program[]} */
export const PROGRAMS = [
  BROWSER,
  {
    title: "nginx",
    variable: "RESPOOL_NGINX",
    commands: ["nginx"],
    folders: ["/usr/sbin", "/usr/local/sbin"],
    debianPackage: "nginx-light",
    advice: "`sudo apt-get install nginx-light` or `brew install nginx`",
  },
  {
    title: "PostgreSQL",
    variable: "RESPOOL_POSTGRES",
    commands: ["postgres"],
    // Debian keeps the server off PATH.
    folders: Array.from({ length: 12 }, (_, index) => `/usr/lib/postgresql/${25 - index}/bin`),
    debianPackage: "postgresql",
    advice: "`sudo apt-get install postgresql` or `brew install postgresql`",
  },
  {
    title: "PgBouncer",
    variable: "RESPOOL_PGBOUNCER",
    commands: ["pgbouncer"],
    folders: ["/usr/sbin"],
    debianPackage: "pgbouncer",
    advice: "`sudo apt-get install pgbouncer` or `brew install pgbouncer`",
  },
  {
    title: "RabbitMQ",
    variable: "RESPOOL_RABBITMQ",
    // The first is Debian's real script. The one on its PATH changes to the service's user and folders.
    commands: ["../lib/rabbitmq/bin/rabbitmq-server", "rabbitmq-server"],
    folders: ["/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"],
    debianPackage: "rabbitmq-server",
    advice: "`sudo apt-get install rabbitmq-server` or `brew install rabbitmq`",
  },
  {
    title: "ActiveMQ",
    variable: "RESPOOL_ACTIVEMQ",
    commands: ["activemq"],
    folders: [],
    debianPackage: "activemq",
    advice: "`sudo apt-get install activemq` or `brew install activemq`",
  },
  {
    title: "a JDK, for ActiveMQ's JMS client",
    variable: "RESPOOL_JAVA",
    commands: ["java"],
    folders: ["/opt/homebrew/opt/openjdk/bin"],
    // The client is compiled as it starts, which not every runtime can do.
    probe: ["--describe-module", "jdk.compiler"],
    debianPackage: "default-jdk-headless",
    advice: "`sudo apt-get install default-jdk-headless` or `brew install openjdk`",
  },
  // The README's commands use these two.
  ...["curl", "jq"].map((name) => ({
    title: name,
    variable: `RESPOOL_${name.toUpperCase()}`,
    commands: [name],
    folders: [],
    debianPackage: name,
    advice: `\`sudo apt-get install ${name}\` or \`brew install ${name}\``,
  })),
  {
    title: "Python with stomp.py",
    variable: "RESPOOL_PYTHON",
    commands: ["python3"],
    // Debian's package serves only Debian's Python, which another may hide on PATH.
    folders: ["/usr/bin"],
    probe: ["-c", "import stomp"],
    debianPackage: "python3-stomp",
    advice: "`sudo apt-get install python3-stomp` or `pip install stomp.py`",
  },
  ...["mosquitto_pub", "mosquitto_sub"].map((name) => ({
    title: name,
    variable: `RESPOOL_${name.toUpperCase()}`,
    commands: [name],
    folders: [],
    debianPackage: "mosquitto-clients",
    advice: "`sudo apt-get install mosquitto-clients` or `brew install mosquitto`",
  })),
  // No other system has these.
  ...(process.platform === "linux" ? [STRACE, PRLIMIT] : []),
];

async function playwrightChromium() {
  const path = (await import("@playwright/test")).chromium.executablePath();
  if (existsSync(path)) return path;
  console.error("Installing Playwright's own Chromium.");
  return attempt("playwright", ["install", "--no-shell", "chromium"]) === 0 ? path : null;
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {Program} program */
function find({ commands, folders, probe }) {
  const searched = [...(process.env.PATH ?? "").split(delimiter), ...folders];
  return commands
    .flatMap((command) => searched.map((folder) => join(folder, command)))
    .find((path) => isProgram(path) && (!probe || spawnSync(path, probe).status === 0));
}

/** @param {Program} program */
function present(program) {
  return process.env[program.variable] || find(program);
}

/** @param {Program} program */
async function provide(program) {
  const path = present(program) || (installDebianPackages([program.debianPackage]) && find(program));
  return path || program.lastResort?.();
}

/**
 * Says what is going to be installed, and installs nothing.
 * @param {Program[]} programs
 * @returns {string[]} The Debian packages of those that are missing.
 */
export function announceMissingPrograms(programs) {
  const missing = programs.filter((program) => !present(program));
  if (missing.length > 0) {
    console.error("These programs are missing. With root or sudo, they are installed from Debian:");
    for (const { title, debianPackage } of missing) console.error(`  ${title}: ${debianPackage}`);
  }
  return [...new Set(missing.map(({ debianPackage }) => debianPackage))];
}

/**
 * Finds or installs the outside programs that the tests need.
 * @param {Program[]} programs
 * @returns {Promise<{ paths: Record<string, string>, missing: string[] }>} The paths by variable, and what
 * to do about each program that is missing.
 */
export async function providePrograms(programs) {
  /** @type {Record<string, string>} */
  const paths = {};
  const missing = [];
  for (const program of programs) {
    const { title, variable, advice } = program;
    const path = await provide(program);
    if (path) paths[variable] = path;
    else missing.push(`The tests need ${title}. Install it with ${advice}, or set ${variable} to its path.`);
  }
  return { paths, missing };
}
