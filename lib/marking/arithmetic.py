"""Working out typed arithmetic, such as 3(0.7)²(0.3). It is parsed, and never run as Python."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from lib.support.checks import Number

DEEPEST = 20  # brackets, powers and functions inside one another
LARGEST_POWER = 300  # every step is 0, or between 10 to this power and its reciprocal
EXACT_BITS = 2000  # a longer fraction goes on as a float

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
VULGAR = "¼-¾⅐-⅞"
TOKEN = re.compile(
    rf"""\s*(?:
      (?P<choose>\d+\ ?(?:c|choose)\ ?\d+ | (?:c|ncr|binom|(?:math\.)?comb)\(\d+,\ ?\d+\))
    | (?P<factorial>\d+!)
    | (?P<mixed>\d+\ \d+/\d+(?![\d.,]) | (?:\d+\ ?)?[{VULGAR}])
    | (?P<digits>\d+(?:[.,]\d+)? | [.,]\d+) (?:\.?\ ?e\ ?(?P<exponent>[+-]?\d+))?
    | (?P<raised>[{SUPERSCRIPTS}]+)
    | (?:np\.|math\.)?(?P<sign>log10(?=\()|ln|log|exp|sqrt|e(?!\ ?-)|\*\*|[-+*/^%()\[\]{{}}x×·÷√])
    )""",
    re.VERBOSE,
)
SYNONYMS = {"**": "^", "x": "*", "×": "*", "·": "*", "÷": "/", "log": "ln"}
SYNONYMS |= dict.fromkeys("[{", "(") | dict.fromkeys("]}", ")")
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class NotArithmetic(ValueError):
    """The message finishes a sentence that starts with the text."""

    def __init__(self, reason: str = "") -> None:
        super().__init__(
            reason or "does not read as one number. Write it like 3/8, 0.375, 37.5% or 3/(3 + 5)."
        )


TOO_LARGE = f"is out of range: each step must be between 1e-{LARGEST_POWER} and 1e{LARGEST_POWER}."
AMBIGUOUS = "can be read in two ways. Add brackets, as in {}."


class Numeral(NamedTuple):
    value: Fraction
    unit: Fraction = Fraction(0)  # the worth of the last digit typed; 0 if nothing was rounded
    digits: int = 0  # significant digits


Token: TypeAlias = Numeral | str


def tokens(text: str) -> list[Token]:
    """The numbers and signs in tidy text, in which a comma is a decimal point."""
    if text.count("!") == 1:  # far likelier to be joy than a factorial
        raise NotArithmetic()
    found: list[Token] = []
    position = 0
    while position < len(text):
        if not (match := TOKEN.match(text, position)):
            raise NotArithmetic()
        if "/" in (match["mixed"] or "") and found[-1:] == ["/"]:  # 1/24 2/3 is two numbers
            raise NotArithmetic()
        found += _token(match)
        position = match.end()
    return found


def _token(match: re.Match[str]) -> Iterator[Token]:
    plain = unicodedata.normalize("NFKC", re.sub(f"(?=[{VULGAR}])", " ", match[0]))
    whole = [int(x) for x in re.findall(r"\d+", plain)]
    if match["choose"]:
        if whole[0] > LARGEST_POWER:
            raise NotArithmetic(f"chooses from more than {LARGEST_POWER} things.")
        yield Numeral(Fraction(math.comb(*whole)))
    elif match["factorial"]:
        if whole[0] > LARGEST_POWER:
            raise NotArithmetic(TOO_LARGE)
        yield "("
        yield Numeral(Fraction(math.factorial(whole[0])))
        yield ")"
    elif match["mixed"]:
        *units, top, bottom = whole
        if top >= bottom:
            raise NotArithmetic()
        yield Numeral(sum(units) + Fraction(top, bottom))
    elif match["raised"]:
        yield from ["^", "(", *tokens(plain.replace("\N{MINUS SIGN}", "-")), ")"]
    elif match["sign"]:
        yield SYNONYMS.get(match["sign"], match["sign"])
    else:
        before, _, after = match["digits"].replace(",", ".").partition(".")
        if abs(exponent := int(match["exponent"] or 0)) > LARGEST_POWER:
            raise NotArithmetic(TOO_LARGE)
        unit = Fraction(10) ** (exponent - len(after))
        yield Numeral(int(before + after) * unit, unit, len((before + after).lstrip("0")))


def value(signs: Sequence[Token]) -> Number:
    """A `Fraction`, unless a step is irrational."""
    parser = _Parser(signs)
    try:
        result = parser.sum()
    except ZeroDivisionError:
        raise NotArithmetic("divides by zero.") from None
    except OverflowError:
        raise NotArithmetic(TOO_LARGE) from None
    if parser.next != "":
        raise NotArithmetic()
    return result


def slack(signs: Sequence[Token], digits: int) -> Fraction:
    """How far the value may be off, if each decimal of `digits` digits or more was rounded."""
    centre, total = Fraction(value(signs)), Fraction(0)
    for i, sign in enumerate(signs):
        if isinstance(sign, Numeral) and sign.unit < 1 and sign.digits >= digits:
            with suppress(NotArithmetic):
                nudged = [*signs[:i], Numeral(sign.value + sign.unit / 2), *signs[i + 1 :]]
                total += abs(Fraction(value(nudged)) - centre)
    return total


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, signs: Sequence[Token]) -> None:
        self.rest: list[Token] = ["", *reversed(signs)]
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.rest[-1]

    def take(self, *signs: str) -> str:
        return str(self.rest.pop()) if self.next in signs else ""

    def sum(self) -> Number:
        x = self.product()
        while sign := self.take("+", "-"):
            x = _checked(OPERATORS[sign](x, self.product()))
        return x

    def product(self) -> Number:
        x, sign = self.signed(), ""
        while True:
            if self.next in ("*", "/"):
                sign = self.take("*", "/")
            elif self.next not in ("(", "e", *FUNCTIONS):
                return x
            elif sign == "/":
                raise NotArithmetic(AMBIGUOUS.format("(1/2)(3) or 1/(2 × 3)"))
            x = _checked(OPERATORS[sign or "*"](x, self.signed()))

    def signed(self) -> Number:
        if self.depth > DEEPEST:
            raise NotArithmetic(f"has brackets or powers more than {DEEPEST} deep.")
        self.depth += 1
        negative = self.take("+", "-") == "-"
        x = self.atom()
        if self.take("^"):
            x = _power(x, self.signed())
        self.depth -= 1
        x = _checked(x / 100 if self.take("%") else x)
        return -x if negative else x

    def atom(self) -> Number:
        if isinstance(numeral := self.next, Numeral):
            self.rest.pop()
            return numeral.value
        if self.take("e"):
            return math.e
        if name := self.take(*FUNCTIONS):
            if self.next == "(":
                return FUNCTIONS[name](self.atom())
            x = self.signed()
            if name != "√" and self.next in ("/", "("):
                raise NotArithmetic(AMBIGUOUS.format(f"{name}(3/4) or {name}(3)/4"))
            return FUNCTIONS[name](x)
        if not self.take("("):
            raise NotArithmetic()
        x = self.sum()
        if not self.take(")"):
            raise NotArithmetic("has a bracket that is not closed." if self.next == "" else "")
        return x


def _bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _checked(x: Number) -> Number:
    if x and not 10.0**-LARGEST_POWER <= abs(float(x)) <= 10.0**LARGEST_POWER:
        raise OverflowError
    return float(x) if isinstance(x, Fraction) and _bits(x) > EXACT_BITS else x


def _power(base: Number, exponent: Number) -> Number:
    if base < 0 and exponent % 1:
        raise NotArithmetic("takes a root of a negative number.")
    if base and abs(exponent * math.log10(math.fabs(base))) > LARGEST_POWER:
        raise OverflowError
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        top, bottom = exponent.as_integer_ratio()
        if max(abs(top), bottom) * _bits(base) <= EXACT_BITS:
            if bottom == 1:
                return base**top
            root = Fraction(*(round(x ** (1 / bottom)) for x in base.as_integer_ratio()))
            if root**bottom == base:
                return root**top
    return float(float(base) ** float(exponent))


def _logarithm(x: Number, log: Callable[[Number], float] = math.log) -> float:
    if x <= 0:
        raise NotArithmetic("takes the logarithm of a number that is not above 0.")
    return log(x)


FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "ln": _logarithm,
    "log10": lambda x: _logarithm(x, math.log10),
    "exp": lambda x: _power(math.e, x),
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "√": lambda x: _power(x, Fraction(1, 2)),
}
