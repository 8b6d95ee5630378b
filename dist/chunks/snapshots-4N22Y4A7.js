import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-6CSKAFUA.js";import"./chunk-STEN3WYC.js";import"./chunk-NHPIJ7CK.js";import"./chunk-FIV3F3XH.js";import"./chunk-XWMTLBOS.js";import"./chunk-7V4L44EY.js";import"./chunk-NTKJQDB4.js";import"./chunk-QTFLI5Q3.js";export{b as loadSnapshot,a as saveSnapshot};
