"""python -m lander: flies a trained policy in the window, or ranks it in a campaign."""
import argparse
import contextlib
import os
import shutil
import sys

from . import AnswerError, InputError, campaign, load_policy, serve
from ._policies import command_to_serve, policy_file
from ._tasks import TASKS

LOADING_TIME_S = 60  # PyTorch alone may take longer than the program's usual wait for a first answer


def scenario_of(options: argparse.Namespace) -> str:
    scenario: str | None = options.scenario or TASKS[options.env][0]
    if scenario is None:
        raise InputError(f"--env: {options.env} needs --scenario")
    return scenario


def watch(options: argparse.Namespace, passed_on: list[str]) -> None:
    program = shutil.which(options.program)
    if program is None:
        raise InputError(f"--program: {options.program} is not found; name the lander program, or lander.sh")
    pilot = command_to_serve(policy_file(options.policy), TASKS[options.env][1])
    os.execv(program, [program, "--scenario", scenario_of(options), "--run", str(options.run), "--pilot-cmd", pilot,
                       "--pilot-timeout", str(LOADING_TIME_S), *passed_on])


def rank(options: argparse.Namespace) -> None:
    if TASKS[options.env][1] == "attitude":
        raise InputError("--env: a campaign ranks landings, and Attitude-v0 has none")
    first, *others = [load_policy(path) for path in options.policy]
    flown = campaign(scenario_of(options), first, runs=options.runs, seed=options.seed,
                     compare=[*others, *(options.compare or ["optimal"])])
    print(flown.ranking())
    print("Report:", flown.save(options.output, options.fresh))


def speak_protocol(options: argparse.Namespace) -> None:
    with contextlib.redirect_stdout(sys.stderr):
        pilot = load_policy(options.policy, TASKS[options.env][1])
    serve(pilot)


def parser_of_commands() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m lander", description="Flies a trained policy.")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, summary: str, policies: str | None = None) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.add_argument("policy", nargs=policies, help="A Stable-Baselines3 .zip, or a .py that defines policy")
        command.add_argument("--env", type=lambda text: text.removeprefix("lander/"), choices=TASKS,
                             default="Landing-v0", help="What it was trained on (Landing-v0)")
        if name != "pilot":
            command.add_argument("--scenario", help="Fly this in place of the environment's scenario")
        return command

    watching = add("watch", "Fly it in the 3D window. Other options, given after the policy, go to the lander program")
    watching.add_argument("--run", type=int, default=0, help="Which episode of the seed (0)")
    watching.add_argument("--program", default="lander", help="The lander program, if it is not on the PATH")
    ranking = add("rank", "Fly one or more on the same starts as a built-in pilot, and write a report", "+")
    ranking.add_argument("--runs", type=int, default=100, help="For each pilot (100)")
    ranking.add_argument("--seed", type=int, help="Of the starts")
    ranking.add_argument("--compare", action="append", help="A built-in pilot (optimal); repeatable")
    ranking.add_argument("-o", "--output", default="ranking", help="The folder to write to (ranking)")
    ranking.add_argument("--fresh", action="store_true", help="Discard another campaign that the folder holds")
    add("pilot", "Answer the protocol, for the program's --pilot-cmd")
    return parser


def main() -> int:
    parser = parser_of_commands()
    options, passed_on = parser.parse_known_args()
    if passed_on and options.command != "watch":
        parser.error("unknown options: " + " ".join(passed_on))
    try:
        if options.command == "watch":
            watch(options, passed_on)
        elif options.command == "rank":
            rank(options)
        else:
            speak_protocol(options)
    except (InputError, AnswerError, OSError, ModuleNotFoundError) as error:
        print(f"lander: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
