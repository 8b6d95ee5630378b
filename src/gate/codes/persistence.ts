import type { Codes } from "./definition.ts";

export const persistenceCodes = {} as const satisfies Codes;
