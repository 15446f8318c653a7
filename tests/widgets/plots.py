"""Ordinary plots of many kinds. Each takes a new figure, which is pyplot's current one, and a number."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from mpl_toolkits.axes_grid1 import make_axes_locatable

X = np.linspace(0.1, 5, 40)
Z = np.outer(np.sin(X), np.cos(X))


def sample(n):
    return np.random.default_rng(0).normal(size=(100, n))


def table(n):
    return pd.DataFrame({"spam": [n, 2, 3], "ham": [3, 1, 2]}, ["Monday", "Tuesday", "Wednesday"])


def log_axes(figure, n):
    axes = figure.subplots()
    axes.semilogy(X, np.exp(-n * X))
    axes.set(xlabel="cases", ylabel="error", title="A log scale")
    axes.grid(which="both")


def formulas(figure, n):
    axes = figure.subplots()
    axes.loglog(X, X**n, label=r"$\theta^k(1-\theta)^{n-k}$")
    axes.set(xlabel=r"$\theta^k$", ylabel=r"$\frac{p}{1-p}$", title=r"$\sum_i x_i$ costs \$5")
    axes.legend()


def pandas_bars(figure, n):
    table(n).plot.bar(ax=figure.subplots(), xlabel="day")


def pandas_with_no_axes(figure, n):
    table(n).plot.barh(stacked=True)


def colour_bar(figure, n):
    image = figure.subplots().imshow(Z)
    figure.colorbar(image, label="height")
    image.set_clim(0, n)


def twin_axes(figure, n):
    axes = figure.subplots()
    axes.plot(X, X**n)
    axes.set_ylabel("left")
    axes.twinx().plot(X, np.cos(X), "r")
    plt.ylabel("right")
    axes.secondary_xaxis("top", functions=(lambda x: 2 * x, lambda x: x / 2)).set_xlabel("twice")


def subplots(figure, n):
    for k, axes in enumerate(figure.subplots(2, 3, sharex=True).flat):
        axes.plot(X, np.sin(n * k * X))
        axes.set_title(f"k = {k}")
    figure.suptitle("Waves")
    figure.supxlabel("time")


def subfigures(figure, n):
    left, right = figure.subfigures(1, 2)
    left.subplots().boxplot(sample(n))
    right.subplots().violinplot(sample(n))
    right.suptitle("Violins")


def polar(figure, n):
    figure.add_subplot(projection="polar").plot(n * X, X)


def three_d(figure, n):
    axes = figure.add_subplot(projection="3d")
    axes.plot_surface(*np.meshgrid(X[::4], X[::4]), n * Z[::4, ::4], cmap="viridis")
    axes.set(xlabel="x", ylabel="y", zlabel="z")


def legend_outside(figure, n):
    axes = figure.subplots()
    axes.plot(X, X * n, label="a long name for a line")
    axes.legend(loc="upper left", bbox_to_anchor=(1.02, 1))
    figure.legend(loc="outside lower center")


def sticking_out(figure, n):
    figure.subplots().step(X, X * n, label="beyond the edge")
    figure.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    figure.suptitle("Above the top", y=1.08)


def contours(figure, n):
    axes = figure.subplots()
    figure.colorbar(axes.contourf(X, X, n * Z))
    axes.clabel(axes.contour(X, X, n * Z, 3, colors="k"))


def histogram(figure, n):
    axes = figure.subplots()
    axes.hist(sample(n), density=True)
    axes.fill_between(X, np.exp(-X), alpha=0.3)
    axes.annotate("the tail", (3, 0.05), (3.5, 0.5), arrowprops={"arrowstyle": "->"})
    axes.inset_axes((0.05, 0.55, 0.2, 0.4)).errorbar([0, 1], [1, n], 0.3)


def pie(figure, n):
    figure.subplots().pie([n, 2, 3], labels=["a", "b", "c"], autopct="%d%%")


def dates(figure, n):
    figure.subplots().plot(pd.date_range("2024-01-01", periods=40, freq="W"), X**n)
    figure.autofmt_xdate()


def dark_style(figure, n):
    plt.style.use("dark_background")
    figure.set_facecolor("black")
    plt.plot(X, X**n)
    plt.title("Dark")


def style_for_a_while(figure, n):
    with plt.style.context("ggplot"):
        plt.scatter(*sample(2).T, s=10 * n)


def pyplot_calls(figure, n):
    plt.subplot(1, 2, 1)
    plt.stem(X[:9], X[:9] ** n)
    plt.xlabel("x")
    plt.subplot(1, 2, 2)
    plt.bar(["a", "b"], [1, n])
    plt.show()


def a_figure_of_its_own(figure, n):
    own, axes = plt.subplots(figsize=(5, 3))
    axes.plot(X, X**n)
    axes.set_xlabel("x")
    own.show()
    plt.close(own)


def tight_layout(figure, n):
    for axes in figure.subplots(1, 2):
        plt.colorbar(axes.pcolormesh(n * Z))
        axes.set_xlabel("x")
    plt.tight_layout()


def subplots_adjust(figure, n):
    top, bottom = figure.subplots(2, sharex=True)
    top.plot(X, X**n)
    bottom.set_xlabel("x")
    figure.subplots_adjust(hspace=0, left=0.3)


def divided_axes(figure, n):
    axes = figure.subplots()
    figure.colorbar(
        axes.matshow(n * Z[:4, :4]), make_axes_locatable(axes).append_axes("right", 0.1, 0.1)
    )


def with_a_table(figure, n):
    axes = figure.subplots()
    axes.plot(X, X**n)
    axes.table([[n, 2], [3, 4]], colLabels=["a", "b"], loc="top")


BY_HAND = [tight_layout, subplots_adjust]  # which constrained layout would refuse
PLOTS = [
    log_axes, formulas, pandas_bars, pandas_with_no_axes, colour_bar, twin_axes, subplots,
    subfigures, polar, three_d, legend_outside, sticking_out, contours, histogram, pie, dates,
    dark_style, style_for_a_while, pyplot_calls, a_figure_of_its_own, *BY_HAND, divided_axes,
    with_a_table,
]  # fmt: skip
