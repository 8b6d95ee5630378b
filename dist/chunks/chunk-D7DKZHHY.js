import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var r={s:1e3,m:6e4,h:36e5},u=2**31-1;function d(e){let[,n,t=""]=/^(\d+(?:\.\d+)?)([smh])$/.exec(e)??[];return n===void 0?void 0:Math.min(Number(n)*(r[t]??0),u)}export{d as a};
