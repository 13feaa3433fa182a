"""03-game-of-life against the optional life_peer. Rates are 10^12 cell updates per second."""

from collections.abc import Iterator

from benchmark import Benchmark
from charts import Chart, draw_bar_chart
from tables import (
    Table,
    format_number,
    format_percent,
)

SAMPLE = "03-game-of-life"
LARGE_SIDE = 65536
PEER_SIDES = [1024, 4096, 16384, LARGE_SIDE]
OTHER_GRIDS = ["131072x131072", "1000x1000", "7777x3333", "50001x30011"]
RATE_HEADER = "10^12 cells per second"


def measure_rates(benchmark: Benchmark, *options: object) -> dict[str, float]:
    return {
        row["variant"]: row["items_per_second"] / 1e12
        for row in benchmark.get_rows(SAMPLE, *options)
        if row["variant"] != "copy"
    }


def measure_rate(
    benchmark: Benchmark, grid: object, *options: str, variant: str = "registers"
) -> float:
    return measure_rates(benchmark, "--variant", variant, "--size", grid, *options)[variant]


def format_peer_rate(benchmark: Benchmark, side: int, unit: str = "") -> str:
    if not benchmark.has_program("life_peer"):
        return "not measured"
    return (
        format_number(benchmark.get_report("life_peer", side)[0]["items_per_second"] / 1e12) + unit
    )


def generate_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    ladder = measure_rates(benchmark, "--size", 16384, "--generations", 256)
    yield Table(
        "life-ladder",
        ["variant", RATE_HEADER],
        [[name, format_number(rate)] for name, rate in ladder.items()],
    )
    title = f"Life on 16384², 10^12 cell updates per second, on {benchmark.device}"
    yield draw_bar_chart("life-ladder", title, 1, {name: 1 / rate for name, rate in ladder.items()})

    yield Table(
        "life-peer",
        [RATE_HEADER, "ours", "fast-game-of-life"],
        [
            [
                f"{side}x{side}",
                format_number(measure_rate(benchmark, side)),
                format_peer_rate(benchmark, side),
            ]
            for side in PEER_SIDES
        ],
    )

    rates = {grid: measure_rate(benchmark, grid) for grid in OTHER_GRIDS} | {
        "50001x30011, dead edges": measure_rate(benchmark, "50001x30011", "--edge", "dead"),
        "65536x65536, dead edges": measure_rate(benchmark, LARGE_SIDE, "--edge", "dead"),
        "65536x65536, B36/S23": measure_rate(benchmark, LARGE_SIDE, "--rule", "B36/S23"),
        "65536x65536, packed": measure_rate(benchmark, LARGE_SIDE, variant="packed"),
    }
    baseline_rate = measure_rate(benchmark, LARGE_SIDE)
    yield Table(
        "life-sizes",
        ["grid", RATE_HEADER, "of 65536x65536"],
        [
            [name, format_number(rate), format_percent(rate / baseline_rate)]
            for name, rate in rates.items()
        ],
    )
