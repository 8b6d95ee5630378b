import { resolve } from "node:path";
import { buildBundle } from "./build.ts";

await buildBundle(resolve(process.argv[2] ?? "dist"));
