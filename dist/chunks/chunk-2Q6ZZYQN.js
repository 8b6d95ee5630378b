import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as e}from"./chunk-4D2IPQ65.js";import{d as o,e as m,g as p}from"./chunk-7KOCQNEV.js";import{r as i}from"./chunk-TGR2PH5X.js";import{j as t}from"./chunk-2HO7KFNE.js";function x(r,n){return n==="json"?m(r):o(n==="markdown"?e(r).trimEnd():i(r,p())),t(r.verdict)}export{x as a};
