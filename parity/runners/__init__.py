"""The runner protocol, and the processes that speak it."""
