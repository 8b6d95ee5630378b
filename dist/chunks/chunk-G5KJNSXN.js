import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{d as e}from"./chunk-DBNA7OVS.js";function u({code:i,waived_by:n}){if(n!==void 0)return"reviewer";let{move:r,severity:t}=e(i)??{};return r??(t==="block"?"author":"reviewer")}export{u as a};
