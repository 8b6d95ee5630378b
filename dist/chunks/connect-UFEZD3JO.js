import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-V7INJG33.js";import"./chunk-KBDRL2TU.js";import"./chunk-WRFONLAO.js";import"./chunk-XWMTLBOS.js";import"./chunk-FT763FWX.js";import"./chunk-NTKJQDB4.js";import"./chunk-QTFLI5Q3.js";export{a as NoTokenError,b as connectFromCli,c as parseTarget};
