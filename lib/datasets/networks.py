"""The course's networks. The states of the small ones are "yes" and "no"."""

from lib.networks import BayesNet, yes_no


def sprinkler() -> BayesNet:
    """Rain, a sprinkler that is seldom on in rain, and the grass."""
    wet = {("yes", "yes"): "0.99", ("yes", "no"): "0.8", ("no", "yes"): "0.9", ("no", "no"): "0"}
    return BayesNet(
        {
            "Rain": yes_no("0.2"),
            "Sprinkler": (["Rain"], {"yes": yes_no("0.01"), "no": yes_no("0.4")}),
            "Wet": (["Rain", "Sprinkler"], {key: yes_no(p) for key, p in wet.items()}),
        }
    )


def commute() -> BayesNet:
    """Why a colleague is late, and what follows from it."""
    late = {("yes", "yes"): "0.9", ("yes", "no"): "0.6", ("no", "yes"): "0.5", ("no", "no"): "0.1"}
    return BayesNet(
        {
            "Storm": yes_no("0.2"),
            "Roadworks": yes_no("0.1"),
            "Umbrellas": (["Storm"], {"yes": yes_no("0.9"), "no": yes_no("0.2")}),
            "Late": (["Storm", "Roadworks"], {key: yes_no(p) for key, p in late.items()}),
            "Missed": (["Late"], {"yes": yes_no("0.7"), "no": yes_no("0.1")}),
        }
    )
