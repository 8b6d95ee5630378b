// What systemd, launchd, Compose and Kubernetes make of a definition: its name, when it runs, and how to address it.
import { posix } from "node:path";
import { unique } from "../../base/collections.ts";
import type { Site } from "../source.ts";
import { valuesBelow } from "../structure.ts";
import type { Facts } from "./facts.ts";
import { intervalOf } from "./intervals.ts";
import { filledIn, statementAt } from "./values.ts";

const USER_UNIT =
  /systemd\W{1,12}user\b|WantedBy ?= ?(?:default|graphical-session)\.target|^ExecStart=.*%h\/|systemctl\W+--user\b/m;

/** The unit that a statement names, or else the nearest one that is written above, or the only one in the file. */
function unitNear(site: Site, ending: string): string | undefined {
  const { source, row } = site;
  const unitsIn = (text: string): string[] =>
    filledIn(site, text).match(new RegExp(`(?<=["'\`/ =])[\\w@-][\\w@.-]*\\.${ending}(?=["'\`\\s]|$)`, "gm")) ?? [];
  const opener = source.literalAt(row, site.column)?.row;
  const own = unitsIn(statementAt(site))[0] ?? (opener === undefined ? undefined : unitsIn(source.line(opener))[0]);
  const mentions = source.text.filter(
    (line) => line.includes(`.${ending}`) && !/^\s*(?:After|Before|Wants|Requires)=/.test(line),
  );
  const [only, other] = unique(unitsIn(mentions.slice(0, 40).join("\n")));
  return own ?? (other === undefined ? only : undefined);
}

function systemd(site: Site, category: string): Facts {
  const { source, row } = site;
  const statement = statementAt(site);
  const isCommand = /systemctl/.test(statement) && !/(?:[$*{]|\.{3})\w*(?:scope|flag|arg)/i.test(statement);
  const isUser = isCommand
    ? /--user\b|_user|User\(/.test(statement)
    : /(?:^|\/)user\//.test(source.path) || !!source.find(USER_UNIT);
  const start = isUser ? "login" : "boot";
  const facts = {
    name:
      category === "schedule"
        ? (/[^/]+\.timer\b/.exec(source.path)?.[0] ?? unitNear(site, "timer"))
        : unitNear(site, "service"),
    options: isUser ? "--user " : "",
  };
  const period = /\bOnUnit(?:Active|Inactive)Sec ?= ?(\d+[a-z]*)$/.exec(source.line(row))?.[1];
  if (category !== "service") return { ...facts, every: period && intervalOf(site, period, 1000) };
  if (isCommand) return { ...facts, when: /enable/.test(statement) ? `from every ${start}` : "until it is stopped" };
  if (!/ExecStart|WantedBy/.test(statement)) return { ...facts, when: "once it is enabled or started" };
  const isInstalled =
    /WantedBy ?= ?(?!timers)/.test(source.between(row, row + 60)) || /WantedBy/.test(source.between(row - 12, row));
  return {
    ...facts,
    when: isInstalled ? `from every ${start}, once it is enabled` : "when a timer, another unit or a person starts it",
  };
}

function launchd(site: Site): Facts {
  const { source, row, column } = site;
  const plist = source.plistAt(row, column);
  const setting = (key: string): string | undefined => plist && valuesBelow(plist, key.split("."))[0];
  const written = /([\w.-]+\.[\w-]+)\.plist\b/.exec(filledIn(site, statementAt(site)))?.[1];
  const label =
    setting("Label") ?? written ?? source.find(/(?:<key>Label<\/key>\s*<string>|Label["']?: *["'])([^<"']+)/)?.[1];
  const facts = { name: label && filledIn(site, label) };
  if (!plist) return facts;
  const [interval, hour, minute = "0"] = [
    "StartInterval",
    "StartCalendarInterval.Hour",
    "StartCalendarInterval.Minute",
  ].map(setting);
  if (interval !== undefined) return { ...facts, every: intervalOf(site, filledIn(site, interval), 1000) };
  const has = (key: string): boolean => plist.children.some((child) => child.key === key && child.value !== "false");
  if (has("StartCalendarInterval")) return { ...facts, detail: hour && `${hour}:${minute.padStart(2, "0")}` };
  const start = /LaunchDaemons/.test(source.path) || source.find(/LaunchDaemons/) ? "boot" : "boot or login";
  const isAgent = /LaunchAgents/.test(source.path) || source.find(/LaunchAgents/);
  const when =
    has("RunAtLoad") || has("KeepAlive") ? `from every ${isAgent && start !== "boot" ? "login" : start}` : "on demand";
  const command = valuesBelow(plist, ["ProgramArguments"]).join(" ") || setting("Program");
  return { ...facts, detail: command, when: `${when}, once it is loaded` };
}

function compose({ source, row }: Site): Facts {
  const { path } = source;
  const when = source.line(row).includes("on-failure") ? "again whenever it fails" : undefined;
  if (/^(?:docker-)?compose(?:\.override)?\.ya?ml$/.test(path)) return { when };
  return {
    when,
    options: `-f ${/^[\w.][\w./-]*$/.test(path) && /\.ya?ml$/.test(posix.extname(path)) ? path : "FILE"} `,
  };
}

function kubernetes({ source, row, column }: Site): Facts {
  const namespace = source.settingAt(row, column, "metadata.namespace");
  return namespace !== undefined && /^\w[\w-]*$/.test(namespace) ? { options: `-n ${namespace} ` } : {};
}

/** By the program with which a pattern's things are inspected. */
export const MANAGERS: Partial<Record<string, (site: Site, category: string) => Facts>> = {
  docker: compose,
  kubectl: kubernetes,
  launchctl: launchd,
  systemctl: systemd,
};
