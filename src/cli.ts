#!/usr/bin/env node
import module from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";

// Most of a short run goes to compiling, which Node 22 and later can keep. Its own choice of folder is one that all users share.
const { enableCompileCache } = module as { enableCompileCache?: (folder: string) => void };
enableCompileCache?.(join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "review-gate", "compiled"));
await import("./commands/program.ts");
