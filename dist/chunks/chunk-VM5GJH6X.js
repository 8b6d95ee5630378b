import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as e}from"./chunk-Q3GJ6POO.js";import{d as o,e as m,g as p}from"./chunk-7KOCQNEV.js";import{r as i}from"./chunk-JIPAD3FP.js";import{j as t}from"./chunk-GSV4LQCP.js";function x(r,n){return n==="json"?m(r):o(n==="markdown"?e(r).trimEnd():i(r,p())),t(r.verdict)}export{x as a};
