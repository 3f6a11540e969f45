def failure(process):
    """The one line with which it failed."""
    status, message = process.finish()
    assert (status, message.count("\n")) == (1, 1), message
    return message
