"""The engine at its extremes: far jumps, threads, a tight memory cap, start-up and Ctrl+C."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks import peers
from benchmarks.engine import ROUNDS, soup_file
from benchmarks.report import figure, heading


def _ratio(one: Callable[[], peers.Timing], other: Callable[[], peers.Timing]) -> float:
    """How many times as long the first takes, with the two run in turn."""
    rounds = [(one().seconds, other().seconds) for _ in range(ROUNDS)]
    return median(first for first, _ in rounds) / median(second for _, second in rounds)


def _jumps(folder: Path) -> None:
    breeder = peers.golly_file("breeder.lif")
    ratio = _ratio(lambda: peers.ours(breeder, 10**9), lambda: peers.ours(breeder, 2**30))
    figure("breeder.lif to 10^9, against 2^30", ratio, "x", at_most=10)
    torus = soup_file(256, "B3/S23:T256", folder)
    figure("256 x 256 soup on a torus to 10^12", peers.ours(torus, 10**12).seconds, "s")


def _threads(folder: Path) -> None:
    for side, generations, target in ((8192, 1000, 1.5), (256, 10_000, None)):
        soup = soup_file(side, "B3/S23", folder)
        ratio = _ratio(*(partial(peers.ours, soup, generations, "tiles", n) for n in (1, 2)))
        figure(f"{side} x {side} soup, two threads against one", ratio, "x", at_least=target)


def _memory() -> None:
    command = peers.run_command(peers.golly_file("unlimited-novelty.mc"), 2**20, "--memory", "200")
    began = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        peak_kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss
    if "4,256,691" not in output:
        sys.exit(f"unlimited-novelty.mc ended wrongly: {output}")
    figure("unlimited-novelty.mc to 2^20 under --memory 200", perf_counter() - began, "s")
    figure("  the process's peak", peak_kilobytes / 1024, "MB", at_most=600)


def _whole_command() -> float:
    began = perf_counter()
    subprocess.run(peers.run_command("glider", 4), capture_output=True, check=True)
    return perf_counter() - began


def _interrupt(source: Path, folder: Path) -> float:
    command = peers.run_command(source, 10**15, "-o", str(folder / "reached.mc"))
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        sleep(5)
        began = perf_counter()
        process.send_signal(signal.SIGINT)
        if process.wait() != 128 + signal.SIGINT:
            sys.exit(f"Ctrl+C ended the run with status {process.returncode}.")
    return perf_counter() - began


def main() -> None:
    heading("The engine at its extremes")
    with TemporaryDirectory() as name:
        folder = Path(name)
        whole = median(_whole_command() for _ in range(ROUNDS))
        figure("lifegame run glider -g 4, the whole command", whole, "s", at_most=1.2)
        _jumps(folder)
        _threads(folder)
        _memory()
        slowest = _interrupt(peers.golly_file("twinprimes.rle"), folder)
        figure("Ctrl+C to exit, with twinprimes.rle saved as it stands", slowest, "s", at_most=1)


if __name__ == "__main__":
    main()
