import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-53WSBMH4.js";import"./chunk-STEN3WYC.js";import"./chunk-6WXOW3YX.js";import"./chunk-FIV3F3XH.js";import"./chunk-XWMTLBOS.js";import"./chunk-FT763FWX.js";import"./chunk-NTKJQDB4.js";import"./chunk-QTFLI5Q3.js";export{b as loadSnapshot,a as saveSnapshot};
