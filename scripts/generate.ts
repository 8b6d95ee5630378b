// Writes src/generated/. Each file in generators/ returns the modules it makes, by name.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";

export type Modules = Record<string, string>;

const output = new URL("../src/generated/", import.meta.url);
const generators = new URL("generators/", import.meta.url);

mkdirSync(output, { recursive: true });
for (const file of readdirSync(generators)) {
  const { generate } = (await import(new URL(file, generators).href)) as { generate: () => Modules | Promise<Modules> };
  for (const [name, source] of Object.entries(await generate())) writeFileSync(new URL(name, output), source);
}
