import type { Codes } from "./definition.ts";

export const roleCodes = {} as const satisfies Codes;
