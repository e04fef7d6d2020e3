"""The `skillgauge` command: finds the subcommand, and turns errors into exit codes."""

import io
import os
import sys
from importlib import import_module

import click

from skillgauge.cli.mistyped import refuse_mistyped_command
from skillgauge.errors import SkillgaugeError
from skillgauge.version import __version__

# Each is a module of this package with a `command`, imported only when it runs.
COMMANDS = (
    *("scan", "vet", "fix", "diff", "rules", "explain", "conflicts", "budget", "route"),
    *("eval", "bench", "calibrate", "lsp", "mcp", "completion"),
)
_OWN_OPTIONS = ("--help", "-h", "--version")


def _require_working_directory() -> None:
    try:
        os.getcwd()
    except OSError:
        raise SkillgaugeError("the working directory no longer exists; change to one that does") from None


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"skillgauge.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*COMMANDS, *_OWN_OPTIONS) and not ctx.resilient_parsing:
            refuse_mistyped_command(args[0], COMMANDS, ctx)
            args = ["scan", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            _require_working_directory()
            return super().invoke(ctx)
        except SkillgaugeError as error:
            from skillgauge.reports.escape import printable

            click.echo("skillgauge: " + "\n".join(map(printable, str(error).split("\n"))), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, "--version", prog_name="skillgauge")
def cli() -> None:
    """Will an agent skill load and fire, is it safe, what does it cost, and is it well made?

    `skillgauge PATH` is short for `skillgauge scan PATH`.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Reports are the same bytes under every locale and on every system.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    cli(prog_name="skillgauge")
