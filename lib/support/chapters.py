"""Which module of `lib.explorers` and `lib.exercises` belongs to which notebook."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
CHAPTERS = {
    "start": "00_start_here",
    "rules": "01_probability_rules",
    "coin": "02_coin",
    "bayes": "03_bayes_rule",
    "hypotheses": "04_map_and_ml",
    "losses": "05_losses_and_reject",
    "cancer": "06_cancer_homework",
    "discriminants": "07_discriminants",
    "naive": "08_naive_bayes",
    "sprinkler": "09_sprinkler_network",
    "learning": "10_learning_networks",
    "logistic": "11_logistic_regression",
    "softmax": "12_regularisation_and_softmax",
    "race": "13_generative_vs_discriminative",
    "baskets": "14_market_baskets",
    "capstone": "15_capstone",
    "roc": "16_roc_and_thresholds",
    "beta": "17_beta_coin",
    "information": "18_value_of_information",
    "revision": "19_review",
}


def notebook_folder() -> Path:
    """Inside the package when it came from a wheel, and beside it in a checkout."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def taught() -> dict[str, str]:
    """`CHAPTERS`, less the notebooks that a lecturer has deleted. With none to be found, all."""
    folder = notebook_folder()
    kept = {name: stem for name, stem in CHAPTERS.items() if (folder / f"{stem}.ipynb").is_file()}
    return kept or CHAPTERS
