import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var i=class extends Error{};function p(n){return n instanceof Error?n.message:String(n)}function s(n){return n.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,r=>r===`
`?"\\n":`\\u${r.charCodeAt(0).toString(16).padStart(4,"0")}`)}function u(n,r){return n.length<=r?n:`${n.slice(0,r-1).replace(/[\ud800-\udbff]$/,"")}\u2026`}function g(n,r=200){return`\`${s(u(n,r)).replaceAll("`","\u02CB")||" "}\``}function c(n,r=3,t=n.length){let e=n.slice(0,r).map(o=>g(o));return e.join(", ")+(t>e.length?` and ${t-e.length} more`:"")}function l(n,r){return`${n} ${r}${n===1?"":"s"}`}
function a(n){return n.replace(/^\uFEFF/,"").replace(/\r\n?/g,`
`)}function f(n,r){return n<r?-1:n>r?1:0}function d(n,r){return n.replace(/^@/,"").toLowerCase()===r?.replace(/^@/,"").toLowerCase()}export{i as a,p as b,s as c,u as d,g as e,c as f,l as g,a as h,f as i,d as j};
