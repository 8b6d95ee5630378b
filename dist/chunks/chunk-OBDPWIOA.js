import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as l,c as p}from"./chunk-74FPO3CB.js";import{c as u}from"./chunk-CSW5GZ67.js";function d({apiUrl:t}){return`id number state headRefOid baseRefName baseRefOid baseRef { target { oid } } ${t.endsWith("/api/v3")?"":"stack { baseRefName }"}`}function f({stack:t,baseRefName:e}){return t?.baseRefName??e}function h(t,e){return t.state!==e.state||t.headRefOid!==e.headRefOid||t.baseRefName!==e.baseRefName||f(t)!==f(e)}async function R(t,e=""){let r=`query Open($owner: String!, $repo\
: String!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: ASC }) {
        ${l} nodes { ${d(t)} ${e} }
      }
      refs(refPrefix: "refs/heads/gh-readonly-queue/", first: 100) { nodes { prefix name target { oid } } }
    }
  }`,n=[];return{open:(await p("open pull requests",async i=>{let{repository:a}=await t.graphql(r,{after:i});return n=a?.refs?.nodes?.flatMap(o=>o?.target?[{name:o.prefix+o.name,sha:o.target.oid}]:[])??[],a?.pullRequests})).sort((i,a)=>i.number-a.number),queueBranches:n}}async function b(t,e){let{repository:r}=await t.graphql(`query Position($owner: String!, $repo: String!, $number: Int!) {
      repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${d(t)} } }
    }`,{number:e});if(!r?.pullRequest)throw u(`PR #${e}`);return r.pullRequest}async function $(t,e,r=null){let n=e.state==="OPEN"?e.baseRef?.target?.oid:e.baseRefOid,s=f(e),i=s===e.baseRefName?n:await g(t,s);if(!n||!i)throw u("the base branch");return{position:e,base:{ref:s,sha:i},targetSha:n,headSha:e.headRefOid,queueSha:r}}async function g(t,e){let{repository:r}=await t.graphql(`query Tip($owne\
r: String!, $repo: String!, $ref: String!) {
      repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { target { oid } } }
    }`,{ref:`refs/heads/${e}`});return r?.ref?.target?.oid}export{d as a,f as b,h as c,R as d,b as e,$ as f};
