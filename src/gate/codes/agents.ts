import type { Codes } from "./definition.ts";

export const agentCodes = {} as const satisfies Codes;
