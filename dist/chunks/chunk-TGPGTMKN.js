import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{styleText as l}from"node:util";function o(r){return r?(e,t)=>l(e,t,{validateStream:!1}):(e,t)=>t}export{o as a};
