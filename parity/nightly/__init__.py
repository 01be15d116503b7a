"""From one night to the next: baselines, shards, port requests and upgrades."""
