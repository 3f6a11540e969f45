"""How a test reads the failure of a real process."""


def failure(process):
    """Waits for the process to fail, and gives the one line that it printed as the cause."""
    status, message = process.finish()
    assert (status, message.count("\n")) == (1, 1), message
    return message
