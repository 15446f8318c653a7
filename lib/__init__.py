"""The helper package of bayes-course. `docs/lib.md` describes its public names."""
