import { expression, WORDS } from "../words.ts";
import type { Site } from "../source.ts";
import { classAround } from "./scope.ts";

const WEB_COMPONENT = /\.(?:[jt]sx|vue|svelte|astro)$|\.component\.ts$|(?:^|\/)use[A-Z-][^/]*\.[jt]s$/;
const WEB_FOLDER = expression("i")`(?:^|/)${WORDS.webFolders}/`;
/** Inside a folder of the web application, and not itself above its pages. */
const SERVER_FOLDER = expression(
  "i",
)`(?:^|/)(?:server|backend|main|workers?|jobs)/(?!(?:.*/)?${WORDS.webFolders}/)|\.server\.|(?:^|/)instrumentation\.[jt]s$`;
const BROWSER_CODE = expression()`(?<![\w.])(?:${WORDS.browserGlobals}\b|window\.\w+ =|\$\(["'\x60])|from ["']${WORDS.browserModules}\b`;
const SERVER_CODE = expression()`(?:from |require\()["'](?:node:[\w/]+|${WORDS.serverModules})["']|\bprocess\.(?:on|exit|pid|argv)\b|\bipcMain\b|\.unref\b|\b(?:Bun|Deno)\.`;
const NATIVE_VIEW = expression()`\.a?xaml\.cs$|${WORDS.viewSuffixes}\.\w+$|(?:^|/)(?:t?ui|views|widgets|screens)/`;
const NATIVE_BACK_END = /(?:^|\/)(?:server|backend|background|daemon|services)\//;
const NATIVE_VIEW_CODE =
  /@Composable|import SwiftUI|javax\.swing\.Timer|package:flutter\/material|import streamlit|^class \w+\(\w*\.?Q(?:Widget|Dialog|MainWindow|Frame)\)|: (?:NSView|NSStackView|UIView)\w*\b/m;

/** Such a class is no part of the screen beside which it is kept. */
const WORKER = /(?:Worker|Thread|Service|Daemon)$/;

export function isWebComponent(path: string): boolean {
  return WEB_COMPONENT.test(path);
}

/** Not a page, a component or a screen, whose timers and watchers end when it is closed. */
export function outsideInterface({ source, row }: Site): boolean {
  const { path, kind } = source;
  if (kind.language !== "javascript")
    return (
      ((!NATIVE_VIEW.test(path) || NATIVE_BACK_END.test(path)) && !source.find(NATIVE_VIEW_CODE)) ||
      WORKER.test(classAround(source, row) ?? "")
    );
  if (isWebComponent(path)) return /(?:^|\/)(?:server|worker)\.[jt]sx$/.test(path);
  const isForServer = SERVER_FOLDER.test(path) || /(?:Scheduler|Daemon)$/.test(classAround(source, row) ?? "");
  if (isForServer && !source.find(BROWSER_CODE)) return true;
  return !!source.find(SERVER_CODE) || !(WEB_FOLDER.test(path) || source.find(BROWSER_CODE));
}
