import pytest

from tests.sim.remembered_sums import remembered_sums  # noqa: F401


@pytest.fixture
def launch(tmp_path):
    """Starts the program in a terminal of its own, with a home folder for each name."""
    from tests.terminal.driver import Terminal, command

    terminals = []

    def start(who, *arguments, size=(80, 24), **environment):
        named = ["--name", who] if arguments else []
        terminals.append(Terminal(command(tmp_path / who, *arguments, *named), size, **environment))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()
        assert b"Traceback" not in terminal.output
