import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{b as g,c as P,d as h}from"./chunk-B6APBW77.js";import{c,k as R}from"./chunk-2UGOP7AG.js";import{a as m}from"./chunk-FT763FWX.js";var f=`id number state headRefOid headRefName baseRefName baseRefOid baseRef { target { oid } } ${R("stack")}`;function $({stack:e,baseRefName:t}){return e?.baseRefName??t}function _(e,t){return e.state!==t.state||e.headRefOid!==t.headRefOid||e.baseRefName!==t.baseRefName||$(e)!==$(t)}async function A(e,t){let{repository:o}=await e.graphql(`query Position($owner: String!, $repo: String!, $number: \
Int!) {
      repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${f} } }
    }`,{number:t});if(!o?.pullRequest)throw c(`PR #${t}`);return o.pullRequest}async function H(e,t,o=null,i){let a=t.state==="OPEN"?t.baseRef?.target?.oid:t.baseRefOid,n=$(t),u=n===t.baseRefName?a:await S(e,n);if(!a||!u)throw c("the base branch");return{position:t,base:{ref:n,sha:u},targetSha:a,headSha:t.headRefOid,queueSha:o,queue:i}}async function S(e,t){let{repository:o}=await e.graphql(`query\
 Tip($owner: String!, $repo: String!, $ref: String!) {
      repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { target { oid } } }
    }`,{ref:`refs/heads/${t}`});return o?.ref?.target?.oid}function w(e,t,{withPulls:o=!1}={}){return h("workflow runs",async i=>{let a={...e.where,...i,head_sha:t,exclude_pull_requests:!o},{data:n}=await e.octokit.rest.actions.listWorkflowRunsForRepo(a);return{total:n.total_count,items:n.workflow_runs}})}var y=e=>`refs(refPrefix: "refs/heads/gh-readonly-queue/", first: 100, after: ${e}) {
    ${g} nodes { id prefix name target { oid } }
  }`;async function q(e,t=""){let o=`query Open($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: ASC }) {
        ${g} nodes { ${f} ${t} }
      }
      ${y("null")}
    }
  }`,i;return{open:(await P("open pull requests",async n=>{let{repository:u}=await e.graphql(o,{after:n});return i=u?.refs,u?.pullRequests})).sort((n,u)=>n.number-u.number),isWhole:!0,queueBranches:await b(e,i)}}async function b(e,t){let o=`query QueueBranches($owner: String!, $repo: String!, $after: String) {
    repository(owner: $owner, name: $repo) { ${y("$after")} }
  }`;return(await P("merge queue branches",async n=>(await e.graphql(o,{after:n})).repository?.refs,t)).flatMap(({prefix:n,name:u,target:l})=>l?[{name:n+u,sha:l.oid}]:[])}var x=`pullRequests(states: OPEN, first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) {
  ${g} nodes { ${f} }
} ${y("null")}`;async function N(e,t){let o=t?.pullRequests;if(!o?.nodes)throw c("open pull requests");let i=[...new Map(o.nodes.flatMap(n=>n?[[n.id,n]]:[])).values()],a=i.length>=o.totalCount;return a||o.pageInfo.hasNextPage?{open:i,isWhole:a,queueBranches:await b(e,t?.refs)}:q(e)}async function Q(e){let t=`query Open($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${x}\
 } }`;return N(e,(await e.graphql(t)).repository)}async function E(e,t,o,i=[]){let a=r=>!t.some(p=>p.number===r),n=[...m(o).filter(a).map(r=>`pullRequest(number: ${r}) { ${f} }`),...m(i).map(r=>`pullRequests(headRefName: ${JSON.stringify(r)}, states: OPEN, first: 100) { totalCount nodes { ${f} } }`)];if(n.length===0)return[];let{repository:u}=await e.graphql(`query More($owner: String!, $repo: Str\
ing!) {
      repository(owner: $owner, name: $repo) { ${n.map((r,p)=>`p${p}: ${r}`).join(`
`)} }
    }`),l=n.map((r,p)=>u?.[`p${p}`]),d=l.flatMap(r=>r&&"nodes"in r?r.nodes??[null]:r??null),s=d.includes(null)||l.some(r=>r&&"nodes"in r&&r.nodes?.length!==r.totalCount)?(await q(e)).open:d.filter(r=>r!==null);return[...new Map(s.map(r=>[r.number,r])).values()].filter(({number:r,state:p})=>p==="OPEN"&&a(r))}async function v(e,t,o){let i=await w(e,o,{withPulls:!0}),a=i.flatMap(s=>s.pull_requests??[]).
filter(({base:s})=>s.repo.url.toLowerCase().endsWith(`/${e.owner}/${e.repo}`.toLowerCase())),n=t.filter(({headRefOid:s})=>s===o),l=m(i.filter(({event:s})=>s.startsWith("pull_request")).map(s=>`${s.head_branch} ${s.head_repository?.full_name}`)).map(s=>s.split(" ")[0]??""),d=l.filter(s=>l.filter(r=>r===s).length>n.filter(({headRefName:r})=>r===s).length);return(await E(e,t,a.map(({number:s})=>s),d)).
filter(({headRefOid:s})=>s===o)}export{f as a,$ as b,_ as c,A as d,H as e,w as f,q as g,x as h,N as i,Q as j,E as k,v as l};
