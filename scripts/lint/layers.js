// Two lint rules that keep src/ in layers. docs/architecture.md says what each layer is for.
import { dirname, relative, resolve, sep } from "node:path";

const PURE = [
  "base",
  "generated",
  "snapshot",
  "actions",
  "classifier",
  "findings",
  "policy",
  "evidence",
  "rules",
  "gate",
  "render",
  "planning",
];
/** A folder imports only from those before it. Files straight under src/ are entry points, and come last. */
const LAYERS = [...PURE, "git", "github", "workspace", "setup", "history", "commands", "action"];
const IMPURE_MODULE = /^(?:node:(?!crypto$|path(?:\/posix)?$|util$)|@actions\/(?!expressions)|@octokit\/)/;
const IMPURE_GLOBALS = ["process", "fetch", "console", "performance", "setTimeout", "setInterval", "globalThis"];

const source = resolve(import.meta.dirname, "../../src");

function folderOf(path) {
  const [first, ...rest] = relative(source, path).split(sep);
  return rest.length > 0 ? first : undefined;
}

function onImports(check) {
  const visit = (node) => typeof node.source?.value === "string" && check(node.source.value, node);
  return {
    ImportDeclaration: visit,
    ImportExpression: visit,
    ExportNamedDeclaration: visit,
    ExportAllDeclaration: visit,
  };
}

const direction = {
  create(context) {
    const own = folderOf(context.filename);
    if (own === undefined) return {};
    if (!LAYERS.includes(own))
      return {
        Program: (node) => context.report({ node, message: `Give ${own}/ its place in scripts/lint/layers.js.` }),
      };
    const allowed = LAYERS.slice(0, LAYERS.indexOf(own) + 1);
    return onImports((specifier, node) => {
      if (specifier.startsWith(".") && !allowed.includes(folderOf(resolve(dirname(context.filename), specifier))))
        context.report({ node, message: `${own}/ may import only from ${allowed.join(", ")}.` });
    });
  },
};

const pure = {
  create(context) {
    if (!PURE.includes(folderOf(context.filename))) return {};
    const refuse = (node) =>
      context.report({ node, message: "This folder is pure: it learns everything from the Snapshot." });
    return {
      ...onImports((specifier, node) => IMPURE_MODULE.test(specifier) && refuse(node)),
      NewExpression: (node) => node.callee.name === "Date" && node.arguments.length === 0 && refuse(node),
      CallExpression: (node) => node.callee.name === "Date" && refuse(node),
      MemberExpression: (node) =>
        ["Date.now", "Math.random"].includes(`${node.object.name}.${node.property.name}`) && refuse(node),
      Program() {
        for (const { identifier } of context.sourceCode.scopeManager.globalScope.through)
          if (IMPURE_GLOBALS.includes(identifier.name)) refuse(identifier);
      },
    };
  },
};

export default { meta: { name: "layers" }, rules: { direction, pure } };
