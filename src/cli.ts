#!/usr/bin/env node
import { requireCompiled } from "./workspace/compiled.ts";

/** A cache holds what its runs have needed, and all of it is loaded, so the everyday commands each have their own. */
const cacheName = ["check", "hook", "run"].find((command) => command === process.argv[2]) ?? "other";
const program = requireCompiled(new URL("program.cjs", import.meta.url), cacheName);
await (program as typeof import("./commands/program.ts")).runProgram();
