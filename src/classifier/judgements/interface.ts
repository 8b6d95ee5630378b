import type { Site } from "../source.ts";

const WEB_COMPONENT = /\.(?:[jt]sx|vue|svelte|astro)$|\.component\.ts$|(?:^|\/)use[A-Z-][^/]*\.[jt]s$/;
const WEB_FOLDER =
  /(?:^|\/)(?:front-?end|client|web(?:app|ui|view)?|ui|gui|static|public|assets|www(?:root)?|renderer|components|composables|views|pages|stores?|themes?|javascripts?|js)\//i;
const BROWSER_CODE =
  /(?<![\w.])(?:document\.(?:get|query|add|create|body|hidden|visib)|window\.(?:location|add|set|clear|inner|open|\w+ =)|localStorage\b|navigator\.|\$\(["'`]|jQuery|ipcRenderer|customElements)|from ["'](?:react|preact|vue|svelte|solid-js|lit|ink|pinia|zustand|@angular|@hotwired|@tauri-apps)\b/;
const SERVER_CODE =
  /(?:from |require\()["'](?:node:[\w/]+|fs(?:\/promises|-extra)?|path|os|net|https?|child_process|express|fastify|koa|ws|@nestjs\/\w+)["']|\bprocess\.(?:on|exit|pid|argv)\b|\bipcMain\b|\.unref\b|\b(?:Bun|Deno)\./;
const NATIVE_VIEW =
  /\.a?xaml\.cs$|(?:View|ViewModel|Activity|Fragment|Screen|Window|Dialog|Page|Form|Widget|Panel)\.\w+$|(?:^|\/)(?:t?ui|views|widgets|screens)\//;
const NATIVE_VIEW_CODE = /@Composable|import SwiftUI|javax\.swing\.Timer|package:flutter\/material|import streamlit/;

export function isWebComponent(path: string): boolean {
  return WEB_COMPONENT.test(path);
}

/** Not a page, a component or a screen, whose timers and watchers end when it is closed. */
export function outsideInterface({ source }: Site): boolean {
  const { path, kind } = source;
  if (kind.language !== "javascript") return !NATIVE_VIEW.test(path) && !source.find(NATIVE_VIEW_CODE);
  if (isWebComponent(path)) return false;
  return !!source.find(SERVER_CODE) || !(WEB_FOLDER.test(path) || source.find(BROWSER_CODE));
}
