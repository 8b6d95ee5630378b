import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as u,c as f}from"./chunk-74FPO3CB.js";import{c as o}from"./chunk-CSW5GZ67.js";function p({apiUrl:r}){return`id number state headRefOid baseRefName baseRefOid baseRef { target { oid } } ${r.endsWith("/api/v3")?"":"stack { baseRefName }"}`}function l({stack:r,baseRefName:e}){return r?.baseRefName??e}function h(r,e){return r.state!==e.state||r.headRefOid!==e.headRefOid||r.baseRefName!==e.baseRefName||l(r)!==l(e)}var d=r=>`refs(refPrefix: "refs/heads/gh-readonly-queue/", first:\
 100, after: ${r}) {
    ${u} nodes { id prefix name target { oid } }
  }`;async function b(r,e=""){let n=`query Open($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: ASC }) {
        ${u} nodes { ${p(r)} ${e} }
      }
      ${d("null")}
    }
  }`,i;return{open:(await f("open pull requests",async t=>{let{repository:s}=await r.graphql(n,{after:t});return i=s?.refs,s?.pullRequests})).sort((t,s)=>t.number-s.number),queueBranches:await c(r,i)}}async function c(r,e){let n=`query QueueBranches($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) { ${d("$after")} }
  }`;return(await f("merge queue branches",async t=>(await r.graphql(n,{after:t})).repository?.refs,e)).flatMap(({prefix:t,name:s,target:g})=>g?[{name:t+s,sha:g.oid}]:[])}async function P(r,e){let{repository:n}=await r.graphql(`query Position($owner: String!, $repo: String!, $number: Int!) {
      repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${p(r)} } }
    }`,{number:e});if(!n?.pullRequest)throw o(`PR #${e}`);return n.pullRequest}async function y(r,e,n=null){let i=e.state==="OPEN"?e.baseRef?.target?.oid:e.baseRefOid,a=l(e),t=a===e.baseRefName?i:await m(r,a);if(!i||!t)throw o("the base branch");return{position:e,base:{ref:a,sha:t},targetSha:i,headSha:e.headRefOid,queueSha:n}}async function m(r,e){let{repository:n}=await r.graphql(`query Tip($owne\
r: String!, $repo: String!, $ref: String!) {
      repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { target { oid } } }
    }`,{ref:`refs/heads/${e}`});return n?.ref?.target?.oid}export{p as a,l as b,h as c,b as d,P as e,y as f};
