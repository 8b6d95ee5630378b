// Programs that run the rest of their command line.

interface Wrapper {
  /** Its options that take the next word as their value. */
  valued?: string;
  /** Those of them that set the working folder. */
  folder?: string;
  /** How many words of its own stand before the command. */
  operands?: number;
  /** Options with which it runs nothing. */
  inert?: string;
}

const UV =
  "--group --only-group --no-group --extra --no-extra --with --with-editable --with-requirements --python -p --package " +
  "--project --env-file --index --index-url --extra-index-url --resolution --from --cache-dir --config-file";
const NPX = { valued: "-p --package -w --workspace --prefix --registry" };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: { valued: "-u --user -g --group -h --host -p --prompt -C -r -t -T -U", folder: "-D --chdir" },
    doas: { valued: "-u -C" },
    env: { valued: "-u --unset", folder: "-C --chdir" },
    time: { valued: "-f --format -o --output" },
    timeout: { valued: "-k --kill-after -s --signal", operands: 1 },
    gtimeout: { valued: "-k --kill-after -s --signal", operands: 1 },
    exec: { valued: "-a" },
    command: { inert: "-v -V" },
    builtin: {},
    nice: { valued: "-n --adjustment" },
    ionice: { valued: "-c -n" },
    nohup: {},
    setsid: {},
    stdbuf: { valued: "-i -o -e" },
    unbuffer: {},
    retry: { valued: "-t --times -d --delay -n" },
    xargs: { valued: "-n -P -I -L -d -a -s -E" },
    "xvfb-run": { valued: "-s --server-args -n --server-num -e --error-file -f --auth-file -w --wait" },
    "dbus-run-session": {},
    "cross-env": {},
    dotenv: { valued: "-e -f -v -c" },
    "dotenvx run": { valued: "-f --env-file -e --env" },
    "env-cmd": { valued: "-f --file -e --environments" },
    npx: NPX,
    pnpx: NPX,
    bunx: NPX,
    "bun x": NPX,
    "npm exec": NPX,
    "pnpm exec": {},
    "pnpm dlx": NPX,
    "yarn exec": {},
    "yarn dlx": NPX,
    corepack: { inert: "enable disable prepare install use" },
    uvx: { valued: UV },
    "uv run": { valued: UV, folder: "--directory" },
    "pipx run": { valued: "--spec --python" },
    "poetry run": { valued: "-P --project", folder: "-C --directory" },
    "pipenv run": {},
    "pdm run": { valued: "-p --project --venv" },
    "hatch run": {},
    "rye run": {},
    "pixi run": { valued: "-e --environment --manifest-path" },
    "conda run": { valued: "-n --name -p --prefix", folder: "--cwd" },
    "micromamba run": { valued: "-n --name -p --prefix", folder: "--cwd" },
    "bundle exec": {},
    "composer exec": {},
    "mise exec": { folder: "-C --cd" },
    "rustup run": { operands: 1 },
  }),
);

export const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$/s;

export interface Unwrapped {
  /** The index of the program. It is past the end where there are only assignments. */
  start: number;
  wrappers: string[];
  env: Record<string, string>;
  /** Folders that wrappers change to, in order. */
  folders: string[];
}

const isAmong = (options: string | undefined, word: string): boolean => options?.split(" ").includes(word) ?? false;

/** Finds the program behind a command's assignments and wrappers. */
export function unwrap(words: readonly string[]): Unwrapped {
  const found: Unwrapped = { start: 0, wrappers: [], env: {}, folders: [] };
  for (let word = words[0]; word !== undefined; word = words[found.start]) {
    const [, variable, value = ""] = ASSIGNMENT.exec(word) ?? [];
    if (variable !== undefined) {
      found.env[variable] = value;
      found.start++;
      continue;
    }
    const program = word.replace(/^\/(?:usr\/)?bin\//, "");
    const name = WRAPPERS.has(program) ? program : `${program} ${words[found.start + 1]}`;
    const wrapper = WRAPPERS.get(name);
    if (!wrapper) break;
    let at = found.start + name.split(" ").length;
    if (isAmong(wrapper.inert, words[at] ?? "")) break;
    // mise takes the tools that it loads as `node@20`.
    const isOwn = (each = ""): boolean => each.startsWith("-") || (name === "mise exec" && each.includes("@"));
    while (isOwn(words[at]) && words[at] !== "--") {
      const [option = "", attached] = (words[at++] ?? "").split("=");
      if (isAmong(wrapper.folder, option)) found.folders.push(attached ?? words[at++] ?? ".");
      else if (attached === undefined && isAmong(wrapper.valued, option)) at++;
    }
    at += wrapper.operands ?? 0;
    if (words[at] === "--") at++;
    if (at >= words.length) break;
    found.wrappers.push(name);
    found.start = at;
  }
  return found;
}
