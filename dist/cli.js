#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import o from"node:module";import{homedir as i}from"node:os";import{join as e}from"node:path";var{enableCompileCache:r}=o;r?.(e(process.env.XDG_CACHE_HOME||e(i(),".cache"),"review-gate","compiled"));await import("./chunks/program-CYQ6PLES.js");
