// Turns each schema into its types and a precompiled validator, which starts ten times faster than compiling at run time.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import type { Modules } from "../generate.ts";

const folder = new URL("../../schemas/", import.meta.url);

export async function generate(): Promise<Modules> {
  const files = readdirSync(folder).filter((file) => file.endsWith(".schema.json"));
  const load = (file: string): JSONSchema => JSON.parse(readFileSync(new URL(file, folder), "utf8")) as JSONSchema;
  const ajv = new Ajv({
    schemas: files.map(load),
    allErrors: true,
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    inlineRefs: false,
    code: { source: true, esm: true },
  });

  const modules: Modules = {};
  for (const file of files) {
    const schema = load(file);
    const title = String(schema.title);
    const code = standalone(ajv, { compiled: file });
    if (code.includes("require(")) {
      throw new Error(`${file} needs ajv's run-time code. Replace minLength, maxLength and format with a pattern.`);
    }
    modules[file.replace(".schema.json", ".ts")] = [
      "// @ts-nocheck",
      'import type { Validator } from "../base/schema-errors.ts";',
      await compile(schema, title, {
        cwd: fileURLToPath(folder),
        bannerComment: "",
        format: false,
        ignoreMinAndMaxItems: true,
      }),
      code,
      `export const validate${title} = compiled as unknown as Validator<${title}>;`,
    ].join("\n");
  }
  return modules;
}
