"""One SDK over time: bisecting its releases or commits, and sweeping the suite across them. See docs/history.md."""
