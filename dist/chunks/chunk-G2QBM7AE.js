import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
async function p(e,s,r){let t=[],n=e.entries(),o=async()=>{for(let[a,i]of n)t[a]=await r(i)};return await Promise.all(Array.from({length:Math.min(s,e.length)},o)),t}function f(e){let s=new Map;return r=>{let t=s.get(r)??e(r);return s.set(r,t),t}}async function R(e,s,r,t){let n=e.map(s),o=async(m,c)=>{let l=e.filter((P,u)=>n[u]===c);return(l.length>0?await m(l):[]).values()},[a,i]=await Promise.all(
[o(r,!0),o(t,!1)]);return n.map(m=>(m?a:i).next().value)}export{p as a,f as b,R as c};
