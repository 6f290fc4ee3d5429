-- The upper tail of chi-square with 2n degrees of freedom at 2m is the chance that a Poisson
-- variable with mean m is below n: the sum of the terms t(i) = exp(-m) m^i / i! for i < n.
-- At thousands of words t(0) underflows, so terms are measured against t(n), and summed from there
-- in the direction in which they shrink. If m < n that is upwards, which gives 1 minus the tail.

-- The numbers 1 to `last`, in the column `place`. Recursion would meet the session's depth limit.
CREATE MACRO $numbers(last) AS $items(SUBSTRING(REPEAT(',0', :last), 2));

-- After this many steps the terms are below 1e-17 of the first.
CREATE MACRO $poisson_steps(n) AS CEIL(10 * SQRT(:n)) + 40;

-- A term over the one before it, `step` steps away from t(n). NULL below t(0).
CREATE MACRO $poisson_ratio(m, n, step) AS
  IF(:m < :n, :m / (:n + :step), IF(:step <= :n, (:n - :step + 1) / :m, NULL));

-- ln(1 - x). For a tiny x that is -x, which the subtraction would round away.
CREATE MACRO $log_complement(x) AS IF(:x < 1e-8, 0 - :x, LN(1 - :x));

-- ln of the tail, from ln t(n) and the sum of the other terms over t(n).
CREATE MACRO $log_tail(m, n, log_term, others) AS
  IF(:m < :n, $log_complement(EXP(:log_term) * (1 + :others)), :log_term + LN(:others));
