"""Scripts for maintainers, and the harness that tests and benchmarks share."""
