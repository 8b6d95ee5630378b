import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as t}from"./chunk-QXAFOCWK.js";import{d as o,e as m,g as p}from"./chunk-7KOCQNEV.js";import{r as e}from"./chunk-HW6MH6Z4.js";import{j as n}from"./chunk-3TP5T66J.js";function k(r,i){return i==="json"?m(r):o(i==="markdown"?t(r).trimEnd():e(r,p())),n(r.verdict)}export{k as a};
