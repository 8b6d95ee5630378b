import { InvalidArgumentError, Option, type Command } from "commander";
import { parseDuration } from "../../base/duration.ts";
import { paintFor, type Paint } from "../../render/paint.ts";

/** How a command reports its exit code: 0, 1 when the author has something to fix, 2 when it could not do its job. */
export type Finish = (exitCode: number) => void;

/** Each file in commands/ exports one of these as `register`. */
export type Register = (program: Command, finish: Finish) => void;

export function formatOption(...more: string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(["text", "json", ...more]).default("text");
}

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("Give a whole number of 1 or more.");
  return Number(value);
}

/** In milliseconds. */
export function duration(value: string): number {
  const milliseconds = parseDuration(value);
  if (milliseconds === undefined) throw new InvalidArgumentError("Give a time such as 90s, 20m or 1h.");
  return milliseconds;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and asides go to standard error, so that standard output holds only the result. */
export function progress(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Colours for a terminal, and none for a pipe, unless NO_COLOR or FORCE_COLOR says otherwise. */
export function paint(stream: NodeJS.WriteStream = process.stdout): Paint {
  const { FORCE_COLOR } = process.env;
  return paintFor(FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && stream.hasColors());
}

export function someText(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("It is blank.");
  return value;
}
