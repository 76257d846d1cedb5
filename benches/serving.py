"""Tabulates and plots what `service.rs` measures."""

import json
import subprocess

from measure import ROOT, duration, table


def main() -> None:
    from matplotlib import pyplot

    lines = subprocess.check_output(["cargo", "bench", "--quiet", "--bench", "service"], cwd=ROOT)
    results = [json.loads(line) for line in lines.splitlines()]
    latencies = [
        [r["latency"], f"{r['median']} µs", f"{r['p99']} µs"] for r in results if "latency" in r
    ]
    table("Round trip of one query", ["Server", "Median", "99th percentile"], latencies)

    heavy = [[r["heavy"], duration(r["seconds"])] for r in results if "heavy" in r]
    table("A small heavy job", ["Server", "Slowest of 8"], heavy)

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "dragon"})
    figure, panels = pyplot.subplots(1, 2, figsize=(9, 3.2), sharey=True, layout="constrained")
    labels = {
        "batch": "Queries per batch, on one stream",
        "streams": "Streams, with batches of 4,096",
    }
    for panel, (key, label) in zip(panels, labels.items(), strict=True):
        sizes = [r[key] for r in results if key in r]
        rates = [r["rate"] / 1e6 for r in results if key in r]
        names = [f"{size:,}" for size in sizes]
        panel.semilogx(sizes, rates, marker="o")
        panel.set_xticks(sizes, names, fontsize=8)
        panel.minorticks_off()
        panel.set_xlabel(label)
        panel.grid(alpha=0.3)
    panels[0].set(ylabel="Million queries per second", ylim=(0, None))
    figure.savefig(ROOT / "docs/throughput.svg", metadata={"Date": None})
