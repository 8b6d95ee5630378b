import { RANKS, type Codes } from "./definition.ts";

const signal = { severity: "attention", advisory: true, risk: true, rank: RANKS.persistence } as const;

export const persistenceCodes = {
  "persistence/service": {
    ...signal,
    about: "The PR defines, enables or starts a system service.",
    fix: "Confirm that the service is wanted, and that there is a way to stop and remove it.",
  },
  "persistence/schedule": {
    ...signal,
    about: "The PR adds a job that runs on a schedule.",
    fix: "Confirm that the job and its frequency are wanted, and that someone will see it fail.",
  },
  "persistence/autostart": {
    ...signal,
    about: "The PR makes something run at boot, at login or in every new shell.",
    fix: "Confirm that users agree to it, and that uninstalling removes it.",
  },
  "persistence/hook": {
    ...signal,
    about: "The PR adds or installs a package, git or coding-agent hook.",
    fix: "Read what the hook runs: it runs on other people's machines without being asked.",
  },
  "persistence/listener": {
    ...signal,
    about: "The PR starts a server or listens on a socket.",
    fix: "Confirm who can reach it, and what shuts it down.",
  },
  "persistence/watcher": {
    ...signal,
    about: "The PR starts watching files or folders.",
    fix: "Confirm what a change triggers, and what closes the watch.",
  },
  "persistence/daemon": {
    ...signal,
    about: "The PR starts a process that is detached or left in the background.",
    fix: "Confirm that its process id is kept, and that something stops it.",
  },
  "persistence/loop": {
    ...signal,
    about: "The PR adds an endless loop or a repeating timer outside interface code.",
    fix: "Confirm that the interval is sensible, and that shutting down ends it.",
  },
  "persistence/container": {
    ...signal,
    about: "The PR adds a container that is restarted or kept running.",
    fix: "Confirm that it is meant to come back after it exits and after a reboot.",
  },
  "persistence/not-scanned": {
    ...signal,
    severity: "note",
    about: "A changed file could not be searched, in whole or in part, for things that keep running.",
    fix: "Read it yourself, or list it under `generated` in the registry if a tool writes it.",
  },
} as const satisfies Codes;
