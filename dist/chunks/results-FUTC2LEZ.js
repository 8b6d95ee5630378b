import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{wb as a}from"./chunk-TSNAZ3OK.js";import"./chunk-IGEA6WYI.js";import"./chunk-CZN3DURI.js";import"./chunk-QTFLI5Q3.js";export{a as Results};
