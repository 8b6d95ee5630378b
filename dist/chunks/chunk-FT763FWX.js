import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function u(t){return[...new Set(t)]}function i(t,n){let e=new Map;for(let s of t){let r=n(s),o=e.get(r);o?o.push(s):e.set(r,[s])}return e}function c(t){let n=new WeakMap;return e=>(n.has(e)||n.set(e,t(e)),n.get(e))}function a(t,n){let e=new Map;return(...s)=>{let r=s.join("\0"),o=e.has(r)?e.get(r):n(...s);return e.delete(r),e.set(r,o),e.size>t&&e.delete(e.keys().next().value),o}}function p(t){return typeof t==
"object"&&t!==null&&!Array.isArray(t)}export{u as a,i as b,c,a as d,p as e};
