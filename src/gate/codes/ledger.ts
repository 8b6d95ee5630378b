import type { Codes } from "./definition.ts";

export const ledgerCodes = {} as const satisfies Codes;
