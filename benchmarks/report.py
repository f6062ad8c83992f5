"""Prints figures beside their targets. A miss is shown, and fails nothing: machines are noisy."""


def heading(text: str) -> None:
    print(f"\n## {text}\n", flush=True)


def figure(
    name: str,
    value: float,
    unit: str = "",
    *,
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    print(f"{name:<64}{number(value):>10} {unit:<8}{verdict(value, at_most, at_least)}", flush=True)


def verdict(value: float, at_most: float | None = None, at_least: float | None = None) -> str:
    if at_most is not None:
        return f"{'met' if value <= at_most else 'MISSED'}: at most {number(at_most)}"
    if at_least is not None:
        return f"{'met' if value >= at_least else 'MISSED'}: at least {number(at_least)}"
    return ""


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
