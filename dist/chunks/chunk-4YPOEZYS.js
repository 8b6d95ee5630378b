import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{f as t}from"./chunk-7V4L44EY.js";function o(n){try{let r=JSON.parse(n);return t(r)?r:void 0}catch{return}}function i(n){return Array.isArray(n)?n.filter(r=>typeof r=="string"):[]}export{o as a,i as b};
