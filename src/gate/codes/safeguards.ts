import type { Codes } from "./definition.ts";

export const safeguardCodes = {} as const satisfies Codes;
