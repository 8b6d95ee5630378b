import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-4M6DF6M6.js";import"./chunk-G3Z2CQ7D.js";import"./chunk-GHSZD3EZ.js";import"./chunk-XWMTLBOS.js";import"./chunk-FT763FWX.js";import"./chunk-NTKJQDB4.js";import"./chunk-QTFLI5Q3.js";export{a as NoTokenError,b as connectFromCli,c as parseTarget};
