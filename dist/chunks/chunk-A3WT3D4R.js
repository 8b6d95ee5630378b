import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as t}from"./chunk-VI7HTXVN.js";import{d as o,e as m,g as p}from"./chunk-7KOCQNEV.js";import{r as e}from"./chunk-3PBAHTQ6.js";import{j as n}from"./chunk-23SOHATQ.js";function k(r,i){return i==="json"?m(r):o(i==="markdown"?t(r).trimEnd():e(r,p())),n(r.verdict)}export{k as a};
