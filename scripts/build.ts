import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions, type Plugin } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Leaves out what libraries load for features that are not used here: an HTTP client twice over, old encodings and BigInt. */
const lean: Plugin = {
  name: "lean",
  setup(bundler) {
    bundler.onResolve({ filter: /^(?:iconv-lite|undici)$/ }, ({ path }) => ({ path, namespace: "unused" }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
    // GitHub's ids fit in a number, and looking for larger ones makes a long answer several times slower to parse.
    bundler.onResolve({ filter: /^json-with-bigint$/ }, ({ path }) => ({ path, namespace: "plain-json" }));
    bundler.onLoad({ filter: /./, namespace: "plain-json" }, () => ({
      contents: "export const { parse: JSONParse, stringify: JSONStringify } = JSON;",
    }));
    bundler.onResolve({ filter: /\/(?:oidc-utils|platform|internal\/utils|utils)\.js$/ }, ({ path, resolveDir }) =>
      /@actions[\\/](?:core|github)[\\/]/.test(resolveDir)
        ? { path: join(resolveDir, path), sideEffects: false }
        : null,
    );
  },
};

const COMMON: BuildOptions & { metafile: true } = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  lineLimit: 400,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // The same parser as an ES module, which loads faster and lets unused parts be left out.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  plugins: [lean],
  preserveSymlinks: true,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
};

/** Bundles the Action and the CLI into `outdir`, with the licences of what went in. */
export async function buildBundle(outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  const results = await Promise.all([
    // The Action is compiled afresh in every job, so it is in chunks, of which most load while GitHub answers.
    build({
      ...COMMON,
      entryPoints: ["src/action.ts", "src/cli.ts"],
      outdir,
      chunkNames: "chunks/[name]-[hash]",
      splitting: true,
      format: "esm",
      // CommonJS dependencies require Node's own modules, which an ES module cannot do unaided.
      banner: {
        js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
      },
    }),
    // The CLI's commands are one script, since only of a script can cli.js keep all the compiled code.
    build({
      ...COMMON,
      entryPoints: ["src/commands/program.ts"],
      outfile: join(outdir, "program.cjs"),
      format: "cjs",
      supported: { "dynamic-import": false },
    }),
  ]);
  writeFileSync(join(outdir, "package.json"), '{ "type": "module" }\n');
  writeFileSync(
    join(outdir, "licenses.txt"),
    licences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  );
}

function licences(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const read = (file: string): string => readFileSync(join(root, folder, file), "utf8").replaceAll("\r\n", "\n");
      const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
      const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? read(file).trim() : "The package ships no licence file."}\n`;
    })
    .join(`\n${"-".repeat(80)}\n\n`);
}
