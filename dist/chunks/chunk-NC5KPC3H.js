import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as N,c as G}from"./chunk-ULVZKEZW.js";import{b as g,c as $,d as w,e as E,f as S}from"./chunk-74FPO3CB.js";import{g as I,h as O}from"./chunk-2ZBVSHHA.js";import{c as p,f as v}from"./chunk-CSW5GZ67.js";import{a as L,d as T,e as A}from"./chunk-AVY7YZ2U.js";import{a as D}from"./chunk-DDYXOEDM.js";import{a as b}from"./chunk-Q4NWKE7J.js";import{h as P,i as c}from"./chunk-5GBGGZ7M.js";var re=/^(?:push|pull_request\w*|merge_group|deployment\w*|dynamic)$/;function F(e,t){return w("workflow runs",async r=>{let o={...e.where,...r,head_sha:t,exclude_pull_requests:!0},{data:s}=await e.octokit.rest.actions.listWorkflowRunsForRepo(o);return{total:s.total_count,items:s.workflow_runs}})}function _({status:e,conclusion:t}){return(e?.toLowerCase()==="completed"&&t||e||"unknown").toLowerCase()}
function oe(e){return e.replace(/(\.ya?ml)@.*$/,"$1")}function Re(e){return{id:e.id,suiteId:e.check_suite_id??0,workflow:oe(e.path),event:e.event,attempt:e.run_attempt??1,attemptStartedAt:e.run_started_at??null,state:_(e),url:e.html_url}}function Pe(e,t){let r=new Map(e.map(s=>[s.check_suite_id,_(s)])),o=t?.filter(({workflowRun:s})=>s!==null);return o?.length===r.size&&o.every(s=>r.get(s.databaseId)===
_(s))}async function $e(e,t,r,o){let s=r.filter(i=>i.__typename==="StatusContext"),n=o.every(({event:i})=>re.test(i))?r.filter(i=>i.__typename==="CheckRun"):await ie(e,t);return[...s.filter(({context:i})=>!I(i)).map(ae),...n.filter(({name:i,externalId:a})=>!O(i,a)).map(le)].sort((i,a)=>c(i.name,a.name)||i.id-a.id)}function ie(e,t){return w("check runs",async r=>{let{data:o}=await e.octokit.rest.checks.
listForRef({...e.where,...r,ref:t,filter:"all"}),s=o.check_runs.map(n=>({__typename:"CheckRun",id:String(n.id),databaseId:n.id,name:n.name,externalId:n.external_id,status:n.status,conclusion:n.conclusion,startedAt:n.started_at,permalink:n.html_url,checkSuite:{databaseId:n.check_suite?.id??null,app:n.app?.slug?{slug:n.app.slug}:null}}));return{total:o.total_count,items:s}})}function ae({context:e,creator:t,
createdAt:r,state:o,targetUrl:s}){return{name:e,kind:"status",app:t?.login.replace(/\[bot\]$/,"")??null,suiteId:null,id:Date.parse(r),state:o.toLowerCase(),startedAt:r,url:s}}function le(e){return{name:e.name,kind:"check_run",app:e.checkSuite?.app?.slug??null,suiteId:e.checkSuite?.databaseId??null,id:e.databaseId,state:_(e),startedAt:e.startedAt,url:e.permalink}}var xe=300,ue={added:"added",removed:"deleted",renamed:"renamed"},B="100644";async function H(e,t,r){let o=async(d={})=>{let u={...e.where,basehead:`${t}...${r}`,...d};return(await e.octokit.rest.repos.compareCommitsWithBasehead(u)).data},{merge_base_commit:s,files:n,commits:i,total_commits:a}=await o();if(!s?.sha||!i)throw p("the change");let l=()=>w("commits",async d=>{let u=await o(d);return{total:u.
total_commits,items:u.commits.map(m=>({...m,id:m.sha}))}});return{mergeBase:s.sha,head:r,listed:n?.map(de)??null,commitMessages:async()=>(i.length===a?i:await l()).map(({commit:d})=>d.message.trimEnd())}}function de(e){let t=ue[e.status]??"modified",r=e.additions+e.deletions,o=e.patch?.replace(/\n$/,"")??"",s=o!==""&&!/[\0\uFFFD]/.test(o)&&o.match(/\n[+-]/g)?.length===r;return{path:e.filename,previousPath:t===
"renamed"?e.previous_filename:void 0,status:t,before:t==="added"?null:{mode:B,oid:""},after:t==="deleted"?null:{mode:B,oid:e.sha??""},patch:s?o:null,changedLines:s?r:null}}import{createHash as me}from"node:crypto";var j="{ __typename oid ... on Blob { byteSize text } }",C={presence:"{ oid }",entries:"{ oid ... on Tree { entries { name mode oid } } }",binary:"{ oid ... on Blob { isBinary } }",text:j,contents:`{ oid ... on Tree { entries { name mode oid object ${j} } } }`},ce=500;function q(e,t,r){return`object(expression: ${JSON.stringify(`${e}:${t}`)}) ${C[r]}`}var M=class{constructor(t){this.github=t}github;#e=new Map;#t=[];load(t,r,o){
let s=q(t,r,o),n=this.#e.get(s)??new Promise(i=>{this.#t.push({commit:t,field:s,resolve:i})===1&&setImmediate(()=>this.#s())});return this.#e.set(s,n),n}async loadFolder(t,r){let o=await this.load(t,r,"contents");for(let{name:s,object:n}of o?.entries??[])n&&this.#e.set(q(t,`${r}/${s}`,"text"),Promise.resolve(n));return o}#s(){for(;this.#t.length>0;){let t=this.#t.splice(0,ce),r=this.#n(t);t.forEach(
({resolve:o},s)=>o(r.then(n=>n[s]??null)))}}async#n(t){let r=b(t.map(({commit:n})=>`object(oid: ${JSON.stringify(n)}) { oid }`)),o=[...t.map(({field:n})=>n),...r],{repository:s}=await this.github.graphql(`query Objects($owner: String!, $repo: String!) {
        repository(owner: $owner, name: $repo) { ${o.map((n,i)=>`o${i}: ${n}`).join(`
`)} }
      }`);return o.map((n,i)=>{let a=s?.[`o${i}`];if(a===void 0||a===null&&i>=t.length)throw p("some files");return a})}};function W(e,t){return me(t.length===64?"sha256":"sha1").update(`blob ${e.length}\0`).update(e).digest("hex")}function Ge(e){if(e===null||e.__typename==="Tree"||e.__typename==="Commit")return L;if((e.byteSize??0)>D.fileBytes)return T;let t=Buffer.from(e.text??"");return W(t,e.oid)===
e.oid?A(t):void 0}async function Fe(e,t){let{data:r}=await e.octokit.rest.git.getBlob({...e.where,file_sha:t}),o=Buffer.from(r.content,"base64");if(W(o,t)!==t)throw p("a file");return A(o)}var U=`id fullDatabaseId body lastEditedAt author ${E}`,pe="HEAD_REF_FORCE_PUSHED_EVENT BASE_REF_CHANGED_EVENT AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT LABELED_EVENT ASSIGNED_EVENT",h="first: 100, after: $after",V={labels:`labels(${h}) { ${g} nodes { id name } }`,reviews:`reviews(${h}, states: [APPROVED, CHANGES_REQUESTED, DISMISSED]) {
    ${g} nodes { ${U} state submittedAt commit { oid } }
  }`,comments:`comments(${h}) { ${g} nodes { ${U} createdAt viewerDidAuthor } }`,timelineItems:`timelineItems(${h}, itemTypes: [${pe}]) {
    totalCount: filteredCount pageInfo { hasNextPage endCursor }
    nodes {
      __typename
      ... on HeadRefForcePushedEvent { id createdAt beforeCommit { oid } afterCommit { oid } }
      ... on BaseRefChangedEvent { id createdAt }
      ... on AutomaticBaseChangeSucceededEvent { id createdAt }
      ... on LabeledEvent { id createdAt label { name } }
      ... on AssignedEvent { id createdAt assignee { __typename ... on User { login } } }
    }
  }`,userContentEdits:`userContentEdits(${h}) { ${g} nodes { id editedAt deletedAt diff } }`},z=`statusCheckRollup { contexts(${h}) { ${g} nodes {
  __typename
  ... on StatusContext { id context state description targetUrl createdAt creator ${E} }
  ... on CheckRun {
    id databaseId name externalId status conclusion startedAt permalink checkSuite { databaseId app { slug } }
  }
} } }`;async function J(e,t,r,o){let{number:s}=t.position,n=o==="later",i=t.queueSha??t.headSha,a="checkSuites(last: 100) { totalCount nodes { databaseId status conclusion workflowRun { id } } }",l=`pullRequests(states: OPEN, first: 30, orderBy: { field: UPDATED_AT, direction: DESC }) {
    nodes { ${N(e)} }
  }`,{viewer:d,repository:u}=await e.graphql(`query Details(
      $owner: String!, $repo: String!, $number: Int!, $commit: GitObjectID!, $base: GitObjectID!, $registry: String!,
      $after: String
    ) {
      viewer { login }
      repository(owner: $owner, name: $repo) {
        pullRequest(number: $number) {
          ${N(e)} isDraft body createdAt lastEditedAt headRefName headRepository { nameWithOwner }
          changedFiles author ${E}
          ${Object.values(V).join(`
`)}
        }
        commit: object(oid: $commit) { ... on Commit { ${z} ${n?a:""} } }
        base: object(oid: $base) { oid }
        registry: object(expression: $registry) ${n?C.presence:C.text}
        ${n?l:""}
      }
    }`,{number:s,commit:i,base:t.base.sha,registry:`${n?`refs/heads/${t.base.ref}`:t.base.sha}:${r}`}),m=u?.pullRequest;if(m&&G(t.position,m))throw new v(s);if(!m||!u.base||u.registry===void 0)throw p(`PR #${s}`);if(u.commit?.statusCheckRollup===void 0)throw p("the CI results");let{statusCheckRollup:k,checkSuites:x}=u.commit,y=f=>fe(e,s,f,m[f]),[X,Y,ee,te,se,ne]=await Promise.all([y("labels"),y("r\
eviews"),y("comments"),y("timelineItems"),m.lastEditedAt===null?[]:y("userContentEdits"),k?ge(e,i,k.contexts):[]]),R=x?.nodes?.filter(f=>f!==null);return{...m,labels:X,reviews:Y,comments:ee,timelineItems:te,userContentEdits:se,results:ne,viewer:d.login,registry:u.registry,suites:R&&R.length===x?.totalCount?R:null,recent:u.pullRequests?.nodes?.filter(f=>f!==null)??[]}}function fe(e,t,r,o){let s=`qu\
ery List($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${V[r]} } }
  }`;return $(r.replace(/[A-Z]/g,n=>` ${n.toLowerCase()}`),async n=>(await e.graphql(s,{number:t,after:n})).repository?.pullRequest?.[r],o)}function ge(e,t,r){let o=`query Results($owner: String!, $repo: String!, $commit: GitObjectID!, $after: String) {
    repository(owner: $owner, name: $repo) { commit: object(oid: $commit) { ... on Commit { ${z} } } }
  }`;return $("CI results",async s=>(await e.graphql(o,{commit:t,after:s})).repository?.commit?.statusCheckRollup?.contexts,r)}function he(e,t,r){let o=J(e,t,r,"first"),s=Promise.all([H(e,t.targetSha,t.headSha),F(e,t.queueSha??t.headSha)]);for(let n of[o,s])n.catch(()=>{});return{details:o,change:s}}var Q=class{#e;#t;constructor(t,r,o){let{number:s,headSha:n,base:i}=r,l={position:{number:s,state:"OPEN",headRefOid:n,baseRefName:i.ref},base:i,targetSha:i.sha,headSha:n,queueSha:null};this.#t=Z(l),this.#e=he(t,l,o)}take(t){if(Z(
t)!==this.#t)return;let r=this.#e;return this.#e=void 0,r}};function Z({position:e,base:t,targetSha:r,headSha:o,queueSha:s}){return[e.number,e.baseRefName,t.ref,t.sha,r,o,s].join(" ")}var ye=/^\s*\/(?:promote|waive)/i,be=100;function K(e,t){return e.toSorted((r,o)=>c(t(r),t(o))||Number(r.fullDatabaseId)-Number(o.fullDatabaseId))}function Ye(e){let t=e.timelineItems,r=t.flatMap(s=>s.__typename==="LabeledEvent"&&s.label||[]),o=t.filter(({__typename:s})=>s==="BaseRefChangedEvent"||s==="AutomaticBaseChangeSucceededEvent");return{draft:e.isDraft,author:S(e.author),labels:b([...e.labels,
...r].map(({name:s})=>s)).sort(c),reviews:K(e.reviews,({submittedAt:s})=>s).map(we),comments:K(e.comments,({createdAt:s})=>s).filter(({body:s})=>ye.test(s)).map(({author:s,body:n,createdAt:i,lastEditedAt:a})=>({author:S(s),body:n,createdAt:i,edited:a!==null})),retargetedAt:o.map(({createdAt:s})=>s).sort(c).at(-1)??null,bodyVersions:Ee(e)}}function we({author:e,state:t,submittedAt:r,commit:o,body:s,
lastEditedAt:n}){return{author:S(e),state:t.toLowerCase(),submittedAt:r,commit:o?.oid??null,namedCommits:n===null?b(s.toLowerCase().match(/\b[0-9a-f]{40}(?:[0-9a-f]{24})?\b/g)??[]):[]}}function Ee({userContentEdits:e,createdAt:t,lastEditedAt:r,body:o}){if(r===null)return[];let s=a=>a!==null&&P(a)===P(o),n=e.map(({editedAt:a,deletedAt:l,diff:d})=>({at:a,body:l?null:d??""})).reverse().sort((a,l)=>c(
a.at,l.at)||Number(s(a.body))-Number(s(l.body))),[i]=n;return!i||!s(n.at(-1)?.body??null)?[{at:t,body:null},{at:r,body:o}]:(n.length>=be&&(i.body=null),i.at>t?[{at:t,body:null},...n]:n)}function et(e,t){let r=e.timelineItems.filter(n=>n.__typename==="HeadRefForcePushedEvent").sort((n,i)=>c(n.createdAt,i.createdAt)),o=new Set(e.reviews.filter(({state:n})=>n==="APPROVED").map(({submittedAt:n})=>r.find(
({createdAt:i})=>i>=n))),s=n=>n.event==="pull_request"&&n.head_branch===e.headRefName&&n.head_repository?.full_name===e.headRepository?.nameWithOwner;return Promise.all(r.map(async n=>{let i=n.beforeCommit?.oid??null,l=(i&&o.has(n)?(await t(i)).filter(s):[]).map(d=>d.created_at).sort(c)[0]??null;return{at:n.createdAt,before:i,after:n.afterCommit?.oid??null,beforeHeadAt:l}}))}export{F as a,oe as b,Re as c,Pe as d,$e as e,xe as f,B as g,H as h,M as i,W as j,Ge as k,Fe as l,J as m,fe as n,he as o,Q as p,ye as q,K as r,Ye as s,et as t};
