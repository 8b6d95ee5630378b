import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Installs a package that is too large for `npm ci` into the user's cache, once, and returns its folder. */
export function installOnDemand(name: string, version: string): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const folder = join(cache, "review-gate", `${name.replace("/", "-")}-${version}`);
  // Written last, so that an interrupted install is done again.
  const marker = join(folder, "installed");
  if (!existsSync(marker)) {
    console.error(`Installing ${name} ${version} into ${folder}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: { [name]: version } }));
    // On Windows npm is a batch file, which only a shell can start.
    const { status } = spawnSync(
      "npm install --ignore-scripts --no-audit --no-fund --no-package-lock --loglevel=error",
      {
        cwd: folder,
        shell: true,
        stdio: ["ignore", process.stderr, process.stderr],
      },
    );
    if (status !== 0) throw new Error(`npm could not install ${name} ${version}.`);
    writeFileSync(marker, "");
  }
  return join(folder, "node_modules", name);
}
