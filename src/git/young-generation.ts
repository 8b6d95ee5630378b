let isHeld = false;

/**
 * For when a large change is on its way. V8 doubles its space for new objects whenever much of it survives, as patches
 * do. That space would end at 128 MB, and the run would be the slower for it. From here on it grows no more.
 */
export async function holdYoungGeneration(): Promise<void> {
  if (isHeld) return;
  isHeld = true;
  const { setFlagsFromString } = await import("node:v8");
  const growBy = (factor: number): void => setFlagsFromString(`--semi-space-growth-factor=${factor}`);
  growBy(1);
  // The CLI saves its compiled code at the exit, and a later run can use it only if the flags were as at its start.
  process.prependOnceListener("exit", () => growBy(2));
}
