import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as u,c as f}from"./chunk-74FPO3CB.js";import{c as a}from"./chunk-CSW5GZ67.js";function l({apiUrl:t}){return`id number state headRefOid baseRefName baseRefOid baseRef { target { oid } } ${t.endsWith("/api/v3")?"":"stack { baseRefName }"}`}function o({stack:t,baseRefName:e}){return t?.baseRefName??e}function c(t,e){return t.state!==e.state||t.headRefOid!==e.headRefOid||t.baseRefName!==e.baseRefName||o(t)!==o(e)}async function m(t,e=""){let r=`query Open($owner: String!, $repo\
: String!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: ASC }) {
        ${u} nodes { ${l(t)} ${e} }
      }
    }
  }`;return(await f("open pull requests",async n=>{let{repository:i}=await t.graphql(r,{after:n});return i?.pullRequests})).sort((n,i)=>n.number-i.number)}async function R(t,e){let{repository:r}=await t.graphql(`query Position($owner: String!, $repo: String!, $number: Int!) {
      repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${l(t)} } }
    }`,{number:e});if(!r?.pullRequest)throw a(`PR #${e}`);return r.pullRequest}async function b(t,e,r=null){let s=e.state==="OPEN"?e.baseRef?.target?.oid:e.baseRefOid,n=o(e),i=n===e.baseRefName?s:await p(t,n);if(!s||!i)throw a("the base branch");return{position:e,base:{ref:n,sha:i},targetSha:s,headSha:e.headRefOid,queueSha:r}}async function p(t,e){let{repository:r}=await t.graphql(`query Tip($owne\
r: String!, $repo: String!, $ref: String!) {
      repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { target { oid } } }
    }`,{ref:`refs/heads/${e}`});return r?.ref?.target?.oid}export{l as a,o as b,c,m as d,R as e,b as f};
