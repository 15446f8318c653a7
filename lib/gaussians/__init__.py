"""Classes whose measurements are Gaussian: posteriors, decision regions and their costs."""

from lib.gaussians.classes import GaussianClasses, error_rate
from lib.gaussians.normal import Gaussian, Gaussian2D

__all__ = ["Gaussian", "Gaussian2D", "GaussianClasses", "error_rate"]
