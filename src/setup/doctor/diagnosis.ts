export interface Symptom {
  /** A problem lets through what should be held, or holds a PR that nobody can release. A warning may. */
  level: "problem" | "warning";
  /** Such as `ci/no-job`. docs/setup.md lists them. */
  code: string;
  path?: string;
  line?: number;
  message: string;
  fix: string;
}

export interface Diagnosis {
  ok: boolean;
  findings: Symptom[];
  /** What was looked at. */
  checked: string[];
  /** What was not, and why. */
  notChecked: string[];
}

export type Place = Pick<Symptom, "path" | "line">;

export function problem(code: string, place: Place, message: string, fix: string): Symptom {
  return { level: "problem", code, ...place, message, fix };
}

export function warning(code: string, place: Place, message: string, fix: string): Symptom {
  return { ...problem(code, place, message, fix), level: "warning" };
}
