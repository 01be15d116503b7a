"""Nothing generates `watch`: only a record holds what it sees."""

LEFT_OUT = {"Agent.watch", "Watch.lasted_ms"}
