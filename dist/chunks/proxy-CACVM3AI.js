import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as p,c as t}from"./chunk-T44HFNFS.js";import{d as c}from"./chunk-QTFLI5Q3.js";var e=c(p(),1);function f(o){let n=new t().getAgentDispatcher(o);return((r,i)=>(0,e.fetch)(r,{...i,dispatcher:n}))}export{f as proxiedFetch};
