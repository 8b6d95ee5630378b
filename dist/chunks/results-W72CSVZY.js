import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{ub as a}from"./chunk-SCCKJ7VZ.js";import"./chunk-ZEASTYSP.js";import"./chunk-MFZVY2DO.js";import"./chunk-QTFLI5Q3.js";export{a as Results};
