import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as g,c}from"./chunk-PDZXZAKR.js";import{c as f,k as h}from"./chunk-QD3EWREO.js";import{a as d}from"./chunk-7V4L44EY.js";var l=`id number state headRefOid headRefName baseRefName baseRefOid baseRef { target { oid } } ${h("stack")}`;function m({stack:n,baseRefName:e}){return n?.baseRefName??e}function E(n,e){return n.state!==e.state||n.headRefOid!==e.headRefOid||n.baseRefName!==e.baseRefName||m(n)!==m(e)}async function T(n,e){let{repository:o}=await n.graphql(`query Position($owner: String!, $repo: String!, $number: \
Int!) {
      repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${l} } }
    }`,{number:e});if(!o?.pullRequest)throw f(`PR #${e}`);return o.pullRequest}async function A(n,e,o=null,a){let s=e.state==="OPEN"?e.baseRef?.target?.oid:e.baseRefOid,r=m(e),i=r===e.baseRefName?s:await b(n,r);if(!s||!i)throw f("the base branch");return{position:e,base:{ref:r,sha:i},targetSha:s,headSha:e.headRefOid,queueSha:o,queue:a}}async function b(n,e){let{repository:o}=await n.graphql(`query\
 Tip($owner: String!, $repo: String!, $ref: String!) {
      repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { target { oid } } }
    }`,{ref:`refs/heads/${e}`});return o?.ref?.target?.oid}var P=n=>`refs(refPrefix: "refs/heads/gh-readonly-queue/", first: 100, after: ${n}) {
    ${g} nodes { id prefix name target { oid } }
  }`;async function y(n,e=""){let o=`query Open($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: ASC }) {
        ${g} nodes { ${l} ${e} }
      }
      ${P("null")}
    }
  }`,a;return{open:(await c("open pull requests",async r=>{let{repository:i}=await n.graphql(o,{after:r});return a=i?.refs,i?.pullRequests})).sort((r,i)=>r.number-i.number),isWhole:!0,queueBranches:await R(n,a)}}async function R(n,e){let o=`query QueueBranches($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) { ${P("$after")} }
  }`;return(await c("merge queue branches",async r=>(await n.graphql(o,{after:r})).repository?.refs,e)).flatMap(({prefix:r,name:i,target:p})=>p?[{name:r+i,sha:p.oid}]:[])}var O=`pullRequests(states: OPEN, first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) {
  ${g} nodes { ${l} }
} ${P("null")}`;async function S(n,e){let o=e?.pullRequests;if(!o?.nodes)throw f("open pull requests");let a=[...new Map(o.nodes.flatMap(r=>r?[[r.id,r]]:[])).values()],s=a.length>=o.totalCount;return s||o.pageInfo.hasNextPage?{open:a,isWhole:s,queueBranches:await R(n,e?.refs)}:y(n)}async function D(n){let e=`query Open($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${O}\
 } }`;return S(n,(await n.graphql(e)).repository)}async function I(n,e,o,a=[]){let s=t=>!e.some(u=>u.number===t),r=[...d(o).filter(s).map(t=>`pullRequest(number: ${t}) { ${l} }`),...d(a).map(t=>`pullRequests(headRefName: ${JSON.stringify(t)}, states: OPEN, first: 100) { totalCount nodes { ${l} } }`)];if(r.length===0)return[];let{repository:i}=await n.graphql(`query More($owner: String!, $repo: Str\
ing!) {
      repository(owner: $owner, name: $repo) { ${r.map((t,u)=>`p${u}: ${t}`).join(`
`)} }
    }`),p=r.map((t,u)=>i?.[`p${u}`]),$=p.flatMap(t=>t&&"nodes"in t?t.nodes??[null]:t??null),q=$.includes(null)||p.some(t=>t&&"nodes"in t&&t.nodes?.length!==t.totalCount)?(await y(n)).open:$.filter(t=>t!==null);return[...new Map(q.map(t=>[t.number,t])).values()].filter(({number:t,state:u})=>u==="OPEN"&&s(t))}export{l as a,m as b,E as c,T as d,A as e,y as f,O as g,S as h,D as i,I as j};
