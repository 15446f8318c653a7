"""Classes whose measurements are Gaussian: posteriors, decision regions and their costs."""

from lib.bells import Gaussian, Gaussian2D
from lib.gaussians.classes import GaussianClasses, error_rate

__all__ = ["Gaussian", "Gaussian2D", "GaussianClasses", "error_rate"]
