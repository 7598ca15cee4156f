"""terramystica train: a network for the bots, by self-play."""

import argparse
import inspect

from terramystica.training import Generation, train

# Each is a keyword of `train`, with its type and its help.
_FLAGS = {
    "hours": (float, "the length of the whole training, earlier runs in this folder included"),
    "start": (str, "weights to start from, in place of random ones"),
    "teacher": (str, "weights that play the games, for a smaller network to learn from"),
    "width": (int, "units in the wide layer (default 256, or those of --start)"),
    "rate": (float, "the first learning rate"),
    "searching": (float, "the share of the hours, at their end, in which self-play searches"),
    "iterations": (int, "of that search, for a main action"),
    "generation_minutes": (float, "the time between matches, and so between checkpoints"),
    "match_games": (int, "the length of a match"),
    "seed": (int, "for the first weights and the games (default 0, or the folder's)"),
    "threads": (int, "how many to use (default: the usable cores)"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="for the weights; run again to resume")
    keywords = inspect.signature(train).parameters
    for name, (kind, text) in _FLAGS.items():
        default = keywords[name].default
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=kind,
            default=default,
            metavar="F" if kind is str else "N",
            help=text if default is None else f"{text} (default {default})",
        )


def run(args: argparse.Namespace) -> int:
    best = train(args.folder, report=_report, **{name: getattr(args, name) for name in _FLAGS})
    print(f"The best weights are in {best}")
    return 0


def _report(generation: Generation) -> None:
    parts = [f"{generation.hours:.2f} hours", f"{generation.games:,} games"]
    if generation.mean_score is not None:
        parts.append(f"mean score {generation.mean_score:.1f}")
    if generation.lead is not None:
        parts.append(f"{generation.lead:+.1f} VP against the best so far")
    verdict = "kept" if generation.passed else "not kept"
    print(f"Generation {generation.number}: {', '.join(parts)}: {verdict}", flush=True)
