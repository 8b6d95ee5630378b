# The words that assertions are made of, as in `toBeGreaterThan` or `assert_not_nil`. A string is a list of words.

# They say that something is there, and little else.
vague: defined truthy present exist exists instance isinstance type typeof kind some anything attached positive
# They accept a range of values.
partial: >-
  contain contains containing include includes in match matches regex regexp greater less gt ge lt le least most above below
  between starts startswith start prefix ends endswith suffix any subset one numerically visible canonicalizing
# They name the lack of a value. Denied, they are vague.
absent: null nil none undefined empty zero falsy blank
# They are as exact as what they are given.
events: called received throw throws raise raises error rejects
negations: no not refute never ne
# Their number is an upper bound, or a lower one.
ceilings: less lt le below most
floors: greater gt ge above least
# Their number is how far off a value may be.
tolerances: approx delta epsilon within atol rtol
# The same, as the names of options.
allowances: abs rel atol rtol tol tolerance delta epsilon eps diff
# Their number is how many digits must agree.
precisions: close places
# What a test may call in place of failing.
logs: console log logf logger logging print println printf eprintln puts warn warnings writeline
