"""Which module of `lib.explorers` and `lib.exercises` belongs to which notebook."""

CHAPTERS = {
    "start": "00_start_here",
    "coin": "02_coin",
    "bayes": "03_bayes_rule",
    "losses": "05_losses_and_reject",
    "cancer": "06_cancer_homework",
}
