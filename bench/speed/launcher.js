// Starts and times each measured command. It is a small process of its own because forking the benchmark, which holds
// the inputs and the stand-in, is slow, and on Linux a child's peak memory starts from its parent's.
import { execFile } from "node:child_process";

process.on("message", ({ args, cwd, env, input }) => {
  const options = { cwd, env, maxBuffer: 2 ** 28, timeout: 120_000 };
  const started = performance.now();
  const child = execFile(process.execPath, args, options, (_, stdout, stderr) =>
    process.send({ seconds: (performance.now() - started) / 1000, code: child.exitCode, stdout, stderr }),
  );
  child.stdin.on("error", () => {}).end(input);
});
