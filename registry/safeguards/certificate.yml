# Ways to stop checking a TLS certificate or a host's key. Each pattern meets one line, without its comments.

# They count outside strings, where a message would only mention them.
code:
  - '\b(?:verify|verify_ssl|ssl_verify|verify_certs|validate_certs|check_hostname|tls_verify)\s*=\s*False\b'
  - '\bTCPConnector\(.{0,200}\bssl\s*=\s*False'
  - '(?<== ?|\()(?:ssl\.)?(?:CERT_NONE|_create_unverified_context)\b(?<!==.{0,200})'
  - '(?:\brejectUnauthorized|RejectUnauthorized|\bstrictSSL)\s*[:=]\s*(?:false\b|(?:[^,;}([]|\([^()]*\)|\[[^\]]*\]){0,100}\? false\b)'
  - '\b(?:With|Set)?InsecureSkipVerify(?:\s*[:=]\s*|\()true\b|\bInsecureIgnoreHostKey\('
  - '\bdanger_accept_invalid_(?:certs|hostnames)\(\s*true|\bSslVerifyMode::NONE'
  - '\bOpenSSL::SSL::VERIFY_NONE\b|\bverify:\s*:verify_none\b|\bssl(?:_verify)?:\s*(?:\{\s*verify:\s*)?false\s*\}'
  - '\b(?:NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy)(?:\.INSTANCE|\()|\bALLOW_ALL_HOSTNAME_VERIFIER\)'
  - '[hH]ostnameVerifier\s*[({].{0,200}->\s*true\b'
  - '\bDangerousAcceptAnyServerCertificateValidator\b|Certificate\w*Callback\s*\+?=.{0,200}(?:=>|return)\s*true\b'
  - '\bCURLOPT_SSL_VERIFY(?:PEER|HOST)\s*(?:,|=>)\s*(?:false|FALSE|0L?)\b|\bwithoutVerifying\(|\bSSL_VERIFY_NONE\s*,'
  - '\b(?:ignoreHTTPSErrors|ignore_https_errors|tlsAllowInvalidCertificates|tlsInsecure|trustServerCertificate)\s*[:=]\s*[tT]rue\b'
  - '\bset_missing_host_key_policy\((?:paramiko\.)?AutoAddPolicy|\bssl_cert_reqs\s*=\s*None\b'
  - '\bcheckServerIdentity:\s*\(\)\s*=>\s*(?:undefined|null|\{\s*\})|\bbadCertificateCallback\s*=.{0,200}=>\s*true\b'

# Keys and variables, which are often quoted.
settings:
  - '\b(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)["''\]]*\s*[:= ]\s*["'']?0\b["'']?\s*(?:$|[,;}]|\w+ )(?<!==.{0,200})'
  - '\bGIT_SSL_NO_VERIFY["''\]]*\s*[:= ]\s*["'']?(?:1|true)\b'
  - '["''](?:verify|verify_peer|verify_ssl|rejectUnauthorized)["'']\]?\s*(?:=>|[:=])\s*[fF]alse\b'
  - '^\s*-?\s*(?:insecure[-_]?[sS]kip[-_]?(?:tls-|TLS)?[vV]erify|tls_skip_verify)\s*[:=]\s*true\b'
  - '^\s*(?:validate_certs|strict-ssl|ssl_verify|verify_ssl|sslVerify)\s*[:=]\s*(?:false|no)\b'
  - '["'']insecure-skip-tls-verify["'']\]?\s*(?:=>|[:=])\s*[tT]rue\b|["'']--(?:kube-)?insecure-skip-tls-verify(?:=true)?["'']'
  - '\bTrustServerCertificate=[tT]rue\b'
  - '(?:appendSwitch\(["'']|["'']--)ignore-certificate-errors["'']'
  - '["'']StrictHostKeyChecking=no["'']|\bssl_cert_reqs=(?:none|CERT_NONE)\b|\bsslmode=no-verify\b'

# Options, by the program that takes them. A string is a list of words.
commands:
  curl: -k --insecure
  wget: --no-check-certificate
  pip: --trusted-host
  git: http.sslVerify=false
  kubectl: --insecure-skip-tls-verify
  ssh: StrictHostKeyChecking=no
  scp: StrictHostKeyChecking=no
  Invoke-WebRequest: -SkipCertificateCheck
