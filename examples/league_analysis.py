"""What wins league games? Reads ledgers from terra.snellman.net into pandas.

pip install ".[pandas]"
python examples/league_analysis.py ledgers/*.txt
"""

import argparse
import sys
from pathlib import Path

import pandas as pd

import terramystica as tm

PLAYER = ["source", "seat"]  # one player of one game


def read_actions(paths: list[Path]) -> pd.DataFrame:
    """A row for each action of each finished game. A folder stands for the files in it."""
    rows = []
    for path in paths:
        for file in sorted(path.glob("*.txt")) if path.is_dir() else [path]:
            try:
                record = tm.load(file)
            except (tm.RecordError, OSError) as error:
                print(f"skipped: {error}", file=sys.stderr)
                continue
            rows += record.rows() if record.is_finished else []
    return pd.DataFrame(rows)


def results_by(players: pd.DataFrame, column: str) -> pd.DataFrame:
    table = players.groupby(column).agg(
        players=("won", "size"), mean_vp=("final_vp", "mean"), win_rate=("won", "mean")
    )
    return table.sort_values("players", ascending=False).round(2)


def main() -> None:
    parser = argparse.ArgumentParser(description="Results by faction, opening and favor tile.")
    parser.add_argument("ledgers", nargs="+", type=Path, help="files, or folders of them")
    actions = read_actions(parser.parse_args().ledgers)
    if actions.empty:
        sys.exit("no finished game was read")

    players = actions.groupby(PLAYER)[["faction", "final_vp"]].first()
    players["won"] = players.final_vp == players.groupby("source").final_vp.transform("max")
    great = actions[(actions["round"] == 1) & actions.building.isin(["TE", "SH", "SA"])]
    players["opening"] = great.groupby(PLAYER).building.agg(lambda kinds: "+".join(sorted(kinds)))
    players["first_favor"] = actions[actions.kind == "favor"].groupby(PLAYER).tile.first()
    players = players.fillna("none")

    print(f"{actions.source.nunique()} games, {len(actions):,} actions")
    for column in ("faction", "opening", "first_favor"):
        print(f"\n{results_by(players, column).to_string()}")
    power = actions[actions.space.str.fullmatch(r"ACT\d", na=False)]
    print(f"\nPower actions taken\n{pd.crosstab(power.space, power['round']).to_string()}")


if __name__ == "__main__":
    main()
