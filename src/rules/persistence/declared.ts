import type { Thing } from "./things.ts";
import type { Category } from "../../classifier/patterns.ts";

const TERMS: Record<Category, RegExp> = {
  service: /\b(?:services?|system(?:d|ctl)|launch(?:d|ctl| ?agent| ?daemon)|init script|supervisor\w*|daemon)\b/,
  schedule: /\b(?:schedul\w+|cron\w*|timers?|nightly|hourly|daily|weekly|monthly|periodic\w*|recurring|every \w+)\b/,
  autostart:
    /\b(?:auto-?(?:start|launch)\w*|start-?up|login item|(?:at|on) (?:log[io]n|boot)|\w*shrc|shell (?:rc|profile))\b/,
  hook: /\b(?:hooks?|husky|(?:pre|post)-?(?:install|commit|push)|prepare script)\b/,
  listener: /\b(?:listen\w*|servers?|serves|sockets?|ports?)\b/,
  watcher: /\b(?:watch\w*|\w+notify\w*|chokidar)\b/,
  daemon: /\b(?:daemon\w*|detach\w*|nohup|setsid|background\w*)\b/,
  loop: /\b(?:loops?|poll\w*|intervals?|tickers?|timers?|heartbeats?|periodic\w*|every \w+|background (?:task|thread|worker))\b/,
  container: /\b(?:containers?|restart\w*|deployments?|statefulsets?|daemonsets?|workloads?)\b/,
};
const LASTING = /\b(?:persist\w+|background|(?:keeps?|left|stays?|long)[ -]running|runs|starts)\b/;
const DENIAL = /\b(?:no|not|none|nothing|never|neither|nor|without|remov(?:es|ed))\b|n['’]t\b|\bn\/a\b/;

/** The statements that say something is there. "Adds no service, hook or timer" names three things and declares none. */
export function assertionsOf(declared: string): string[] {
  return declared
    .toLowerCase()
    .split(/[.;!?](?:\s|$)|\n|\bbut\b|\bexcept\b/)
    .flatMap((statement) => {
      const denial = DENIAL.exec(statement);
      if (!denial) return [statement];
      // What stands before a denial is denied too ("Services: none"), unless it is a clause of its own.
      const before = statement.slice(0, denial.index);
      return denial[0] === "without" || /(?:,|\b(?:and|that|which|so|with))\b/.test(before.slice(-30)) ? [before] : [];
    });
}

function isFileName(word: string): boolean {
  return /\/|\w\.\w/.test(word);
}

/** Whether the author's own account covers the thing: by its kind, or by its name or path with word that it runs. */
export function isDeclared(assertions: readonly string[], { category, path, ...thing }: Thing): boolean {
  const names = [path, ...thing.names].map((each) => each.toLowerCase());
  return assertions.some((statement) => {
    const words = statement.split(/[\s`'"(),]+/);
    const prose = words.filter((word) => !isFileName(word)).join(" ");
    const isNamed = words.some((word) => names.includes(word.replace(/:$/, "")));
    return TERMS[category].test(prose) || (isNamed && LASTING.test(prose));
  });
}
