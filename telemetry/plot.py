#!/usr/bin/env python3
"""Draw a flight's six plots: python3 plot.py [telemetry.csv [plots.png]]. Needs pandas and matplotlib."""
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

PLOTS = {"x_m": "x (m)", "y_m": "y (m)", "vx_mps": "vx (m/s)", "vy_mps": "vy (m/s)", "throttle": "throttle (0 to 1)",
         "angle_deg": "angle (°)"}


def main(log: Path, picture: Path) -> None:
    flight = pd.read_csv(log)
    flight["angle_deg"] = np.degrees(flight["angle_rad"])
    # A new piece of line starts wherever x or the angle wraps round.
    wraps = {"x_m": (flight["x_m"] - flight["downrange_m"]).diff().abs() > 0.9,
             "angle_deg": flight["angle_deg"].diff().abs() > 180}

    figure, axes = plt.subplots(3, 2, figsize=(10, 8), sharex=True, layout="constrained")
    for plot, (column, label) in zip(axes.flat, PLOTS.items()):
        pieces = flight.groupby(wraps[column].cumsum()) if column in wraps else [(0, flight)]
        for _, piece in pieces:
            plot.plot(piece["time_s"], piece[column], color="C0")
        plot.set_ylabel(label)
        plot.grid(True)
    figure.supxlabel("time (s)")
    figure.savefig(picture, dpi=120)
    print(picture)


if __name__ == "__main__":
    log = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("telemetry.csv")
    try:
        main(log, Path(sys.argv[2] if len(sys.argv) > 2 else "plots.png"))
    except KeyError as column:
        sys.exit(f"{log}: no column {column}; this script reads the log as it was written, with commas")
    except (OSError, ValueError) as error:
        sys.exit(f"{log}: {error}")
