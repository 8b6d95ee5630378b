# Ways to stop checking a TLS certificate or a host's key. Each pattern meets one line, without its comments.

# Names that are given a truth value. A string is a list of words.
switches:
  # What libraries call them, so that any value but the safe one counts. True is unsafe for the first, and false for the second.
  lax: >-
    InsecureSkipVerify InsecureSkipTLSVerify danger_accept_invalid_certs danger_accept_invalid_hostnames ignoreHTTPSErrors
    ignore_https_errors tlsAllowInvalidCertificates tlsInsecure tls_insecure_set trustServerCertificate TrustServerCertificate
  strict: >-
    rejectUnauthorized strictSSL check_hostname verify_certs validate_certs verify_peer CURLOPT_SSL_VERIFYPEER
    CURLOPT_SSL_VERIFYHOST
  # Programs use these for other checks too, or to hand a setting on. An option counts only near one of `clients`.
  shared: verify verify_ssl ssl_verify
  clients: requests httpx aiohttp session client url http https headers timeout
  # A program's own name for one ends in some of these words, and counts when it is given the unsafe value itself.
  subjects: tls ssl https cert certs certificate certificates
  checks: verify verification validate validation strict
  waivers: skip ignore disable bypass no
  waived: check checks checking errors
  unsafe: insecure invalid untrusted unverified
  fillers: allow accept enable enabled server peer set
  # A line that gives any of them a value holds one of these patterns, in some case.
  keywords: >-
    verif insecure rejectunauth check_hostname trustserverc strict.?ssl validate.?(?:ssl|tls|cert|server)
    (?:ssl|tls|https|cert|certificate).?(?:valid|check|errors) (?:invalid|untrusted).?(?:ssl|tls|cert|hostn)

# They count outside strings, where a message would only mention them.
code:
  - '\bTCPConnector\(.{0,200}\bssl\s*=\s*False'
  - '(?<== ?|\(|else )(?:ssl\.)?(?:CERT_NONE|_create_unverified_context)\b(?<!==.{0,200})'
  - '\bInsecureIgnoreHostKey\(|\bSslVerifyMode::NONE|\bverify_host_key:\s*:never\b|\bknown_hosts=None\b'
  - '\bOpenSSL::SSL::VERIFY_NONE\b|\bverify:\s*:verify_none\b|\bssl:\s*\{\s*verify:\s*false\s*\}'
  - '\b(?:NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy)(?:\.INSTANCE|\()|\bALLOW_ALL_HOSTNAME_VERIFIER\)'
  - '[hH]ostnameVerifier\s*[({].{0,200}->\s*true\b|\bcheckServerTrusted\(.{0,200}(?:\{\s*\}|= Unit)'
  - '\bDangerousAcceptAnyServerCertificateValidator\b|Certificate\w*Callback\s*\+?=.{0,200}(?:=>|return)\s*true\b'
  - '\bwith_custom_certificate_verifier\((?:\w+::)*new\((?:\w+::)*(?:No|Skip|Insecure|Danger|Accept|Permit|Allow)\w*\)'
  - '\bwithoutVerifying\(|\bSSL_VERIFY_NONE\s*,'
  - '\bset_missing_host_key_policy\((?:paramiko\.)?(?:AutoAdd|Warning)Policy|\bssl_cert_reqs\s*=\s*None\b'
  - '\bcheckServerIdentity:\s*\(\)\s*=>\s*(?:undefined|null|\{\s*\})|\bbadCertificateCallback\s*=.{0,200}=>\s*true\b'

# Keys and variables, which are often quoted.
settings:
  # A program may follow it, but a verb such as "disables" makes it a message.
  - '\b(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)["''\]]*\s*[:= ]\s*["'']?0\b["'']?(?=\s*(?:$|[,;}]|(?!(?:\w+ables|turns|skips|makes|means|is|was|will|to|in) )\w+ ))(?<!==.{0,200})'
  - '\bGIT_SSL_NO_VERIFY["''\]]*\s*[:= ]\s*["'']?(?:1|true)\b|\bhttp\.sslVerify[= ]false\b'
  - '["'']--(?:kube-)?insecure-skip-tls-verify(?:=true)?["'']|--tls-verify=false\b'
  - '\bTrustServerCertificate=[tT]rue\b'
  - '(?:appendSwitch\(["'']|["'']--)ignore-certificate-errors["'']'
  - '(?<=^\s*|["'']|-o ?|\\n\s*)StrictHostKeyChecking[= ]no\b|\bssl_cert_reqs=(?:none|CERT_NONE)\b|\bsslmode=no-verify\b'
  - '\bconfig set strict-ssl false\b'

# Options, by the program that takes them. A string is a list of words.
commands:
  curl: -k --insecure
  wget: --no-check-certificate
  pip: --trusted-host
  kubectl: --insecure-skip-tls-verify
  Invoke-WebRequest: -SkipCertificateCheck
