import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-H7GU45AK.js";import"./chunk-QD3EWREO.js";import"./chunk-GHSZD3EZ.js";import"./chunk-XWMTLBOS.js";import"./chunk-7V4L44EY.js";import"./chunk-NTKJQDB4.js";import"./chunk-QTFLI5Q3.js";export{a as NoTokenError,b as connectFromCli,c as parseTarget};
